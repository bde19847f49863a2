models:
  - name: int_stretches
    description: One row for each stretch of a pass, up to the as-of day.
    data_tests:
      - primary_key: {arguments: {columns: [pass_id, stretch_number]}}
