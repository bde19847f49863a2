models:
  - name: stg_fixes
    description: One row for each landed GPS fix, repeats included.
    data_tests:
      - primary_key: {arguments: {columns: [file_number, row_number]}, config: {where: "row_number < 16"}}
