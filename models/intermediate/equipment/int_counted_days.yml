models:
  - name: int_counted_days
    description: One row for each train and day with records, up to the as-of day.
    data_tests:
      - primary_key: {arguments: {columns: [train_id, recorded_date]}}
