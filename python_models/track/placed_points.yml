models:
  - name: placed_points
    description: One row for each named point and each line that it is on.
    data_tests:
      - primary_key: {arguments: {columns: [name, line_id]}}
