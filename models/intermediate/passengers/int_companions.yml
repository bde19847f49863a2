models:
  - name: int_companions
    description: >-
      One row for each passenger and each companion with the same order and departure, with that companion's
      share of the passenger's fare per km.
    data_tests:
      - primary_key:
          arguments: {columns: [order_id, departed_at_utc, passenger_key, companion_key]}
          config: {where: passenger_key % 16 = 0}

unit_tests:
  - name: each_shares_their_own_value_within_parties_up_to_the_limit
    model: int_companions
    overrides: {macros: {is_incremental: false}}
    given:
      - input: ref('stg_tickets')
        format: csv
        rows: |
          order_id,departed_at_utc,passenger_key,fare,distance_km,is_valid
          three,2024-01-01 01:00:00,1,1,1,true
          three,2024-01-01 01:00:00,2,0.5,1,true
          three,2024-01-01 01:00:00,3,0,1,true
          three,2024-01-01 01:00:00,4,1,1,false
          three,2024-01-01 02:00:00,4,1,1,true
          four,2024-01-01 01:00:00,5,1,1,true
          four,2024-01-01 01:00:00,6,1,1,true
          four,2024-01-01 01:00:00,7,1,1,true
          four,2024-01-01 01:00:00,8,1,1,true
          ,2024-01-01 01:00:00,9,1,1,true
          ,2024-01-01 01:00:00,10,1,1,true
      - input: ref('int_ticket_days')
        rows: [{departed_date: 2024-01-01}]
      - input: ref('stg_utc_offsets')
        rows: []
      - input: ref('stg_settings')
        rows: [{max_party_size: 3}]
    expect:
      format: csv
      rows: |
        passenger_key,companion_key,shared_value
        1,2,0.5
        1,3,0.5
        2,1,0.25
        2,3,0.25
        3,1,0
        3,2,0
