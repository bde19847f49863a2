models:
  - name: int_given_runs
    description: One row for each run up to the as-of day, with a hash of the files that it is in.
    data_tests:
      - primary_key: {arguments: {columns: [run_id]}}
