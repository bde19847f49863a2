models:
  - name: need_scores
    description: One row for each section and work type with a known need.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, direction, section, work_type]}}
