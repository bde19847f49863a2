models:
  - name: stg_accelerations
    description: One row for each landed sample, repeats included.
    data_tests:
      - primary_key: {arguments: {columns: [file_number, row_number]}, config: {where: "row_number < 16"}}
