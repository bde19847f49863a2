models:
  - name: int_section_works
    description: One row for each work up to the as-of day, and each section and direction that it covers.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, direction, section, work_key]}}
