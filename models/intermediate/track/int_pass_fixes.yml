models:
  - name: int_pass_fixes
    description: >-
      One row for each pass with fixes: the unit in which they are matched.
    data_tests:
      - primary_key: {arguments: {columns: [pass_id]}}
