models:
  - name: int_day_counts
    description: One row for each train and day, with its records and operating hours.
    data_tests:
      - primary_key: {arguments: {columns: [train_id, recorded_date]}}
