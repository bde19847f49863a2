models:
  - name: int_mode_runs
    description: One row for each run that has a mode.
    data_tests:
      - primary_key: {arguments: {columns: [run_key]}}
