models:
  - name: int_sections
    description: One row for each section of each line, in each direction.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, direction, section]}}
