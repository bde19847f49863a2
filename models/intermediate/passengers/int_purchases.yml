models:
  - name: int_purchases
    description: One row for each purchaser and other person whom they bought valid tickets for.
    data_tests:
      - primary_key: {arguments: {columns: [purchaser_key, passenger_key]}}

unit_tests:
  - name: weight_is_fare_per_km_or_one_times_recency_and_never_for_oneself
    model: int_purchases
    given:
      - input: ref('stg_tickets')
        format: csv
        rows: |
          purchaser_key,passenger_key,departed_at_utc,fare,distance_km,is_points_redemption,is_valid
          1,1,2024-01-03 00:00:00,50,100,true,true
          ,2,2024-01-03 00:00:00,50,100,true,true
          1,2,2024-01-02 00:00:00,50,100,true,true
          1,2,2024-01-03 00:00:00,,100,,true
          1,2,2024-01-03 00:00:00,50,100,true,false
          1,2,2024-01-04 00:00:00,50,100,true,true
          1,3,2024-01-01 00:00:00,50,100,false,true
      - input: ref('int_passenger_period')
        rows: [{first_valid_at_utc: "2024-01-01 00:00:00", last_valid_at_utc: "2024-01-03 00:00:00"}]
    expect:
      format: csv
      rows: |
        purchaser_key,passenger_key,weight,points_weight
        1,2,1.25,0.25
        1,3,0,
