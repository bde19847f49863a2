models:
  - name: int_run_histories
    description: One row for each run, with a hash of its samples, its geometry and the model that serves.
    data_tests:
      - primary_key: {arguments: {columns: [run_id]}}
