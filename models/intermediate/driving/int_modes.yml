models:
  - name: int_modes
    description: One row for each mode that has runs, with its times and energy.
    data_tests:
      - primary_key: {arguments: {columns: [mode_id]}}
