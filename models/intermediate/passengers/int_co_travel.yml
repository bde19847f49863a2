models:
  - name: int_co_travel
    description: "One row for each passenger and companion: someone with the same order and departure."
    data_tests:
      - primary_key: {arguments: {columns: [passenger_key, companion_key]}}

unit_tests:
  - name: each_shares_their_own_weight_within_parties_up_to_the_limit
    model: int_co_travel
    given:
      - input: ref('int_weighted_tickets')
        format: csv
        rows: |
          order_id,departed_at_utc,passenger_key,weight
          three,2024-01-01 00:00:00,1,1
          three,2024-01-01 00:00:00,2,0.5
          three,2024-01-01 00:00:00,3,0
          three,2024-01-02 00:00:00,4,1
          four,2024-01-01 00:00:00,5,1
          four,2024-01-01 00:00:00,6,1
          four,2024-01-01 00:00:00,7,1
          four,2024-01-01 00:00:00,8,1
          ,2024-01-01 00:00:00,9,1
          ,2024-01-01 00:00:00,10,1
      - input: ref('stg_settings')
        rows: [{max_party_size: 3}]
    expect:
      format: csv
      rows: |
        passenger_key,companion_key,weight
        1,2,0.5
        1,3,0.5
        2,1,0.25
        2,3,0.25
        3,1,0
        3,2,0
