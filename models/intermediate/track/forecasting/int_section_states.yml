models:
  - name: int_section_states
    description: >-
      One row for each cut-off and section with a recent pass since its last logged work: its levels and trends as
      they then stood.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, direction, section, cut_off_date]}}
