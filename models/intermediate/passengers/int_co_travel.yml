models:
  - name: int_co_travel
    description: One row for each passenger and companion whom they have travelled with.
    data_tests:
      - primary_key: {arguments: {columns: [passenger_key, companion_key]}}

unit_tests:
  - name: shared_trips_fade_with_age_and_later_ones_wait
    model: int_co_travel
    given:
      - input: ref('int_companions')
        format: csv
        rows: |
          departed_at_utc,shared_value,tickets
          2024-01-02 00:00:00,1,1
          2024-01-03 00:00:00,2,1
          2024-01-04 00:00:00,4,1
      - input: ref('int_passenger_period')
        rows: [{first_valid_at_utc: "2024-01-01 00:00:00", last_valid_at_utc: "2024-01-03 00:00:00"}]
    expect:
      format: csv
      rows: |
        tickets,weight
        2,2.5
