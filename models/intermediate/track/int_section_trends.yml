models:
  - name: int_section_trends
    description: >-
      One row for each section with readings since its last work or change: a straight line through its vertical RMS.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, direction, section]}}
