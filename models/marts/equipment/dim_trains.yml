models:
  - name: dim_trains
    description: One row for each train in the logs or the work orders.
    data_tests:
      - primary_key: {arguments: {columns: [train_id]}}
    columns:
      - {name: train_id, data_type: varchar, description: The train.}
      - {name: first_recorded_date, data_type: date, description: Its first day with records. Null if it has none.}
      - {name: last_recorded_date, data_type: date, description: Its last day with records.}
      - {name: records, data_type: bigint, description: Its records.}
      - {name: operating_hours, data_type: double, description: The hours that they cover (hours).}
