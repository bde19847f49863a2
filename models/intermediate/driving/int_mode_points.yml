models:
  - name: int_mode_points
    description: One row for each mode and point, over the runs that describe it.
    data_tests:
      - primary_key: {arguments: {columns: [mode_id, point]}}
