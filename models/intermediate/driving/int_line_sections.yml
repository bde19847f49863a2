models:
  - name: int_line_sections
    description: >-
      One row for each section: as given, or else each way between neighbouring stopping places.
    data_tests:
      - primary_key: {arguments: {columns: [section_id]}}
