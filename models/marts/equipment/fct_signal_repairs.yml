models:
  - name: fct_signal_repairs
    description: One row for each value of fct_equipment_records that was missing or bad.
    data_tests:
      - primary_key: {arguments: {columns: [train_id, cab, channel, recorded_at_utc, signal]}}
    columns:
      - {name: train_id, data_type: varchar, description: The train.}
      - {name: cab, data_type: varchar, description: The cab. Empty text if the logs give none.}
      - {name: channel, data_type: varchar, description: The channel. Empty text if the logs give none.}
      - {name: recorded_at, data_type: timestamp, description: "When it was logged, in local time."}
      - {name: recorded_at_utc, data_type: timestamp, description: The same in UTC.}
      - {name: signal, data_type: varchar, description: The signal's column.}
      - {name: flag, data_type: varchar, description: "missing, out_of_range, unknown_code or unreadable."}
      - {name: raw_value, data_type: varchar, description: What the file had. Null if it was missing.}
      - name: filled_value
        data_type: varchar
        description: What the record shows instead. Null if there is no default and no good value that day.
