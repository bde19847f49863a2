models:
  - name: int_labelled_runs
    description: One row for each run that has a label, with the latest.
    data_tests:
      - primary_key: {arguments: {columns: [run_key]}}
