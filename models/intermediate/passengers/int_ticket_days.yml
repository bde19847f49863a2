models:
  - name: int_ticket_days
    description: >-
      One row for each local day with a departure, with a hash that changes when its tickets, the settings or
      the code do.
    data_tests:
      - primary_key: {arguments: {columns: [departed_date]}}

unit_tests:
  - name: a_day_is_observed_if_a_valid_trip_had_happened_when_it_landed
    model: int_ticket_days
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
        rows: [{definitions_digest: a}]
      - input: ref('stg_utc_offsets')
        rows: [{utc_date: 2024-03-03, offset_seconds: 28800}]
    expect:
      format: csv
      rows: |
        departed_date,is_observed
        2024-03-01,true
        2024-03-04,true
        2024-03-05,false
        2024-04-01,false
