models:
  - name: section_steps
    description: One row for each lasting step in vibration, and the days between which it happened.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, direction, first_section, first_after_date]}}
