models:
  - name: fct_displaced_records
    description: >-
      One row for each logged row that gave way to another with the same instant and different values, as after a
      correction or a clock that was set back.
    data_tests:
      - primary_key: {arguments: {columns: [file_number, loaded_row]}}
    columns:
      - {name: file_number, data_type: bigint, description: "Its file, as in ops.fct_files."}
      - {name: loaded_row, data_type: bigint, description: "Its place among that file's loaded rows, from 1."}
      - {name: path, data_type: varchar, description: Its file's name.}
      - {name: kept_path, data_type: varchar, description: The file of the row that was kept.}
      - {name: train_id, data_type: varchar, description: The train.}
      - {name: cab, data_type: varchar, description: The cab. Empty text if the logs give none.}
      - {name: channel, data_type: varchar, description: The channel. Empty text if the logs give none.}
      - {name: recorded_at, data_type: timestamp, description: "When it was logged, in local time."}
      - {name: recorded_at_utc, data_type: timestamp, description: The same in UTC.}
      - {name: fault_type, data_type: varchar, description: Null when normal.}
      - {name: signals, data_type: varchar, description: "Its raw values, as name=value."}
