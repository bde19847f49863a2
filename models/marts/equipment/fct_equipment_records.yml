models:
  - name: fct_equipment_records
    description: >-
      One row for each train, cab, channel and instant, with a cleaned column for each signal. A signal is null where
      the firmware did not log it, or nothing could fill it.
    config: {contract: {enforced: false}}
    data_tests:
      - primary_key: {arguments: {columns: [train_id, cab, channel, recorded_at_utc]}}
    columns:
      - {name: train_id, data_type: varchar, description: The train.}
      - {name: cab, data_type: varchar, description: The cab. Empty text if the logs give none.}
      - {name: channel, data_type: varchar, description: The channel. Empty text if the logs give none.}
      - {name: recorded_at, data_type: timestamp, description: "When it was logged, in local time."}
      - {name: recorded_at_utc, data_type: timestamp, description: The same in UTC.}
      - {name: fault_type, data_type: varchar, description: Null when normal.}
      - name: repaired_signals
        data_type: integer
        description: How many of its values were missing or bad. fct_signal_repairs has them.
