models:
  - name: int_run_facts
    description: One row for each run, with what its profile says of it.
    data_tests:
      - primary_key: {arguments: {columns: [run_key]}}
