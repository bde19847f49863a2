models:
  - name: int_repairs
    description: >-
      One row for each missing or bad value, with what replaces it. A day without any has one row of nulls, which
      marks it as done.
    data_tests:
      - primary_key: {arguments: {columns: [file_number, row_number, signal_key]}, config: {where: "flag is not null"}}
