models:
  - name: stg_line_sections
    description: One row for each section, from the latest file that has it.
    data_tests:
      - primary_key: {arguments: {columns: [section_id]}}
