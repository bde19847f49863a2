models:
  - name: int_need_examples
    description: One row for each role, section, work type and cut-off.
    data_tests:
      - primary_key: {arguments: {columns: [role, line_id, direction, section, work_type, cut_off_date]}}
