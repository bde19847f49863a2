models:
  - name: fct_overdue_downloads
    description: >-
      One row for each cab with no record in the last 7 days, and each train that has work orders but no logs.
    data_tests:
      - primary_key: {arguments: {columns: [train_id, cab]}}
    columns:
      - {name: train_id, data_type: varchar, description: The train.}
      - {name: cab, data_type: varchar, description: The cab. Empty text if it is not known.}
      - name: last_recorded_at
        data_type: timestamp
        description: Its last record, in local time. Null if it has none.
      - {name: silent_days, data_type: integer, description: Days from then to the as-of day.}

unit_tests:
  - name: seven_silent_days_or_no_log_at_all_is_overdue
    model: fct_overdue_downloads
    given:
      - input: ref('stg_settings')
        rows: [{overdue_download_days: 7}]
      - input: ref('int_equipment_period')
        rows: [{as_of_date: 2024-01-10}]
      - input: ref('int_trains')
        rows: [{train_id: A}, {train_id: B}]
      - input: ref('int_file_days')
        format: csv
        rows: |
          train_id,cab,recorded_date,last_recorded_at
          A,1,2024-01-04,2024-01-04 00:00:00
          A,2,2024-01-03,2024-01-03 23:59:00
          A,2,2024-01-11,2024-01-11 08:00:00
    expect:
      rows: [{train_id: A, cab: "2", silent_days: 7}, {train_id: B, cab: "", silent_days: null}]
