models:
  - name: int_mode_examples
    description: One row for each mode, with the run whose speeds are nearest to its median ones.
    data_tests:
      - primary_key: {arguments: {columns: [mode_id]}}
