models:
  - name: int_monthly_trips
    description: >-
      One row for each directed segment and month, with its rail trips and its share of hidden trips.
    data_tests:
      - primary_key: {arguments: {columns: [origin_city, destination_city, month_date]}}

unit_tests:
  - name: a_hidden_trip_is_shared_among_months_by_its_days
    model: int_monthly_trips
    given:
      - input: ref('int_links')
        format: csv
        rows: |
          is_hidden,earliest_at_utc,latest_at_utc
          false,2023-12-31 23:00:00,2024-01-01 01:00:00
          true,2023-12-31 10:00:00,2024-01-03 10:00:00
      - input: ref('stg_utc_offsets')
        rows: []
    expect:
      format: csv
      rows: |
        month_date,rail_trips,hidden_trips
        2023-12-01,1,0.25
        2024-01-01,0,0.75
