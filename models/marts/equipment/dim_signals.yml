models:
  - name: dim_signals
    description: One row for each signal, with its check.
    data_tests:
      - primary_key: {arguments: {columns: [signal]}}
    columns:
      - {name: signal, data_type: varchar, description: Its column in fct_equipment_records.}
      - {name: kind, data_type: varchar, description: numeric or coded.}
      - {name: lowest, data_type: double, description: "The lowest valid value, if there is one (the signal's unit)."}
      - {name: highest, data_type: double, description: The highest valid value (the signal's unit).}
      - {name: codes, data_type: varchar, description: "The valid codes, if they are listed."}
      - name: default_value
        data_type: varchar
        description: What replaces a bad value, if not the day's most common one.
