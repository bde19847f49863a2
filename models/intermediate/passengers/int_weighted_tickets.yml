models:
  - name: int_weighted_tickets
    description: >-
      One row for each valid ticket, with its weight in relations: its fare per km, times its place between
      the first departure (0) and the last (1).
    data_tests:
      - primary_key: {arguments: {columns: [ticket_id]}}

unit_tests:
  - name: weight_is_fare_per_km_or_one_and_fades_with_age
    model: int_weighted_tickets
    given:
      - input: ref('stg_tickets')
        format: csv
        rows: |
          ticket_id,departed_at_utc,fare,distance_km,is_valid
          first,2024-01-01 00:00:00,50,100,true
          middle,2024-01-02 00:00:00,50,100,true
          no_fare,2024-01-03 00:00:00,,100,true
          refunded,2024-01-03 00:00:00,50,100,false
      - input: ref('int_passenger_period')
        rows: [{first_valid_at_utc: "2024-01-01 00:00:00", last_valid_at_utc: "2024-01-03 00:00:00"}]
    expect:
      format: csv
      rows: |
        ticket_id,weight
        first,0
        middle,0.25
        no_fare,1
