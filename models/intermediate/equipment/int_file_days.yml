models:
  - name: int_file_days
    description: One row for each file, train, cab and local day.
    data_tests:
      - primary_key: {arguments: {columns: [file_number, train_id, cab, recorded_date]}}
