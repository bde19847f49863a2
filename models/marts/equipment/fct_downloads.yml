models:
  - name: fct_downloads
    description: One row for each loaded file, train and cab.
    data_tests:
      - primary_key: {arguments: {columns: [file_number, train_id, cab]}}
    columns:
      - {name: file_number, data_type: bigint, description: "The file, as in ops.fct_files."}
      - {name: train_id, data_type: varchar, description: The train.}
      - {name: cab, data_type: varchar, description: The cab. Empty text if the logs give none.}
      - {name: first_recorded_at, data_type: timestamp, description: "Its first record, in local time."}
      - {name: last_recorded_at, data_type: timestamp, description: Its last record up to the as-of day.}
      - {name: landed_rows, data_type: bigint, description: "Its rows, repeats included."}
      - name: misdated_rows
        data_type: bigint
        description: Those dated years before the fleet's other records, as after a clock reset.
      - {name: path, data_type: varchar, description: The file's name in the inbox.}
      - name: regular_name
        data_type: varchar
        description: The name in the form train-cab-date-time, from its last record.
