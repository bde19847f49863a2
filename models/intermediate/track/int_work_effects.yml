models:
  - name: int_work_effects
    description: One row for each work and direction with readings, with its levels before and after.
    data_tests:
      - primary_key: {arguments: {columns: [work_key, line_id, direction]}}
