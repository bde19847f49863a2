models:
  - name: stg_equipment_logs
    description: One row for each landed row of a log, repeats included.
    data_tests:
      - primary_key: {arguments: {columns: [file_number, row_number]}, config: {where: "row_number < 16"}}
