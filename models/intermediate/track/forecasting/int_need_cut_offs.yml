models:
  - name: int_need_cut_offs
    description: One row for each day on which examples are needed, and why.
    data_tests:
      - primary_key: {arguments: {columns: [role, cut_off_date]}}
