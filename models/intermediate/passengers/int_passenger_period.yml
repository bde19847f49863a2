models:
  - name: int_passenger_period
    description: One row, saying up to which day tickets count. None if there are no tickets.
    data_tests:
      - at_most_one_row

unit_tests:
  - name: as_of_is_the_local_day_of_the_newest_trip_that_had_happened
    model: int_passenger_period
    given:
      - input: ref('stg_tickets')
        format: csv
        rows: |
          departed_at_utc,landed_at_utc,is_valid
          2024-03-01 10:00:00,2024-03-05 12:00:00,true
          2024-03-03 17:00:00,2024-03-05 12:00:00,true
          2024-03-05 09:00:00,2024-03-05 12:00:00,false
          2024-04-01 10:00:00,2024-03-05 12:00:00,true
      - input: ref('stg_settings')
        rows: [{as_of: null}]
      - input: ref('stg_utc_offsets')
        rows: [{utc_date: 2024-03-03, offset_seconds: 28800}]
    expect:
      format: csv
      rows: |
        as_of_date,records_used,valid_tickets
        2024-03-04,2,3

  - name: as_of_setting_overrides_the_data
    model: int_passenger_period
    given:
      - input: ref('stg_tickets')
        format: csv
        rows: |
          departed_at_utc,landed_at_utc,is_valid
          2024-03-01 10:00:00,2024-03-05 12:00:00,true
          2024-03-03 17:00:00,2024-03-05 12:00:00,true
          2024-03-05 09:00:00,2024-03-05 12:00:00,false
          2024-04-01 10:00:00,2024-03-05 12:00:00,true
      - input: ref('stg_settings')
        rows: [{as_of: 2024-03-02}]
      - input: ref('stg_utc_offsets')
        rows: []
    expect:
      format: csv
      rows: |
        as_of_date,records_used,last_ticket_at_utc
        2024-03-02,1,2024-03-01 10:00:00
