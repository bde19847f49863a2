models:
  - name: stg_vehicle_responses
    description: One row for each landed sample, before repeats are dropped.
    data_tests:
      - primary_key: {arguments: {columns: [file_number, row_number]}}
