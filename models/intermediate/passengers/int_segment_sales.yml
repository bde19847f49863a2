models:
  - name: int_segment_sales
    description: >-
      One row for each pair of cities, month, ticket distance and validity, with its tickets and revenue.
    data_tests:
      - primary_key:
          name: int_segment_sales_key
          arguments: {columns: [origin_city, destination_city, month_date, "coalesce(distance_km, 0)", is_valid]}

unit_tests:
  - name: a_month_follows_the_local_clock_on_the_day_that_it_changes
    model: int_segment_sales
    given:
      - input: ref('int_tickets')
        format: csv
        rows: |
          departed_at_utc,fare,is_valid
          2024-03-31 00:30:00,10,true
          2024-03-31 22:30:00,20,true
      - input: ref('stg_utc_offsets')
        rows: [{utc_date: 2024-03-31, offset_seconds: 3600, changes_at_utc: "2024-03-31 01:00:00", later_offset_seconds: 7200}]
    expect:
      format: csv
      rows: |
        month_date,revenue
        2024-03-01,10
        2024-04-01,20
