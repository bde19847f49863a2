models:
  - name: int_runs
    description: One row for each run, with its extent and its usual step.
    data_tests:
      - primary_key: {arguments: {columns: [run_id]}}
