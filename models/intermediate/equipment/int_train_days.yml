models:
  - name: int_train_days
    description: >-
      One row for each train and day with records: the unit in which a day's downloads are merged and cleaned.
    data_tests:
      - primary_key: {arguments: {columns: [train_id, recorded_date]}}
