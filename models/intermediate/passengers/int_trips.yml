models:
  - name: int_trips
    description: >-
      One row for each rail trip between two cities, with transfers merged, its place in the passenger's chain
      and the hidden trip that follows it, if any.
    data_tests:
      - primary_key:
          arguments: {columns: [passenger_key, link_number]}
          config: {where: passenger_key % 16 = 0}

unit_tests:
  - name: a_transfer_merges_up_to_the_limit_with_first_departure_and_last_arrival
    model: int_trips
    overrides: {macros: {is_incremental: false}}
    given:
      - input: ref('int_tickets')
        format: csv
        rows: |
          ticket_id,passenger_key,origin_city,destination_city,departed_at_utc,arrived_at_utc,is_valid
          a,1,A,B,2024-01-01 06:00:00,2024-01-01 07:00:00,true
          b,1,B,C,2024-01-01 07:00:00,2024-01-01 08:00:00,true
          c,1,C,D,2024-01-01 10:00:00,2024-01-01 11:00:00,true
          d,1,D,E,2024-01-01 13:01:00,2024-01-01 14:00:00,true
      - input: ref('int_passenger_histories')
        rows: [{passenger_key: 1, history_hash: 1}]
      - input: ref('stg_settings')
        rows: [{transfer_minutes: 120, hidden_trip_max_days: 365}]
    expect:
      format: csv
      rows: |
        link_number,origin_city,destination_city,departed_at_utc,arrived_at_utc,has_transfer
        1,A,D,2024-01-01 06:00:00,2024-01-01 11:00:00,true
        2,D,E,2024-01-01 13:01:00,2024-01-01 14:00:00,false

  - name: a_return_or_an_unknown_arrival_is_no_transfer
    model: int_trips
    overrides: {macros: {is_incremental: false}}
    given:
      - input: ref('int_tickets')
        format: csv
        rows: |
          ticket_id,passenger_key,origin_city,destination_city,departed_at_utc,arrived_at_utc,is_valid
          a,1,A,B,2024-01-01 06:00:00,2024-01-01 07:00:00,true
          b,1,B,A,2024-01-01 07:30:00,,true
          c,1,A,C,2024-01-01 08:00:00,2024-01-01 09:00:00,true
      - input: ref('int_passenger_histories')
        rows: [{passenger_key: 1, history_hash: 1}]
      - input: ref('stg_settings')
        rows: [{transfer_minutes: 120, hidden_trip_max_days: 365}]
    expect:
      format: csv
      rows: |
        link_number,origin_city,destination_city,hidden_trip_destination_city
        1,A,B,
        2,B,A,
        3,A,C,

  - name: a_merged_trip_that_ends_where_it_began_stays_as_its_legs
    model: int_trips
    overrides: {macros: {is_incremental: false}}
    given:
      - input: ref('int_tickets')
        format: csv
        rows: |
          ticket_id,passenger_key,origin_city,destination_city,departed_at_utc,arrived_at_utc,is_valid
          a,1,A,B,2024-01-01 06:00:00,2024-01-01 07:00:00,true
          b,1,B,C,2024-01-01 07:10:00,2024-01-01 08:00:00,true
          c,1,C,A,2024-01-01 08:10:00,2024-01-01 09:00:00,true
      - input: ref('int_passenger_histories')
        rows: [{passenger_key: 1, history_hash: 1}]
      - input: ref('stg_settings')
        rows: [{transfer_minutes: 120, hidden_trip_max_days: 365}]
    expect:
      format: csv
      rows: |
        link_number,origin_city,destination_city,hidden_trip_destination_city
        1,A,B,
        2,B,C,
        3,C,A,

  - name: zero_minutes_turns_merging_off
    model: int_trips
    overrides: {macros: {is_incremental: false}}
    given:
      - input: ref('int_tickets')
        format: csv
        rows: |
          ticket_id,passenger_key,origin_city,destination_city,departed_at_utc,arrived_at_utc,is_valid
          a,1,A,B,2024-01-01 06:00:00,2024-01-01 07:00:00,true
          b,1,B,C,2024-01-01 07:00:00,2024-01-01 08:00:00,true
      - input: ref('int_passenger_histories')
        rows: [{passenger_key: 1, history_hash: 1}]
      - input: ref('stg_settings')
        rows: [{transfer_minutes: 0, hidden_trip_max_days: 365}]
    expect:
      format: csv
      rows: |
        link_number,origin_city,destination_city,hidden_trip_destination_city
        1,A,B,
        2,B,C,

  - name: refunds_and_trips_within_a_city_stay_out
    model: int_trips
    overrides: {macros: {is_incremental: false}}
    given:
      - input: ref('int_tickets')
        format: csv
        rows: |
          ticket_id,passenger_key,origin_city,destination_city,departed_at_utc,arrived_at_utc,is_valid
          a,1,A,B,2024-01-01 06:00:00,2024-01-01 07:00:00,true
          b,1,B,C,2024-01-01 10:00:00,2024-01-01 11:00:00,false
          c,1,D,D,2024-01-01 12:00:00,2024-01-01 13:00:00,true
          d,1,C,A,2024-01-01 18:00:00,2024-01-01 19:00:00,true
      - input: ref('int_passenger_histories')
        rows: [{passenger_key: 1, history_hash: 1}]
      - input: ref('stg_settings')
        rows: [{transfer_minutes: 120, hidden_trip_max_days: 365}]
    expect:
      format: csv
      rows: |
        link_number,origin_city,destination_city,hidden_trip_destination_city
        1,A,B,C
        3,C,A,

  - name: no_hidden_trip_before_a_known_arrival_or_after_a_year
    model: int_trips
    overrides: {macros: {is_incremental: false}}
    given:
      - input: ref('int_tickets')
        format: csv
        rows: |
          ticket_id,passenger_key,origin_city,destination_city,departed_at_utc,arrived_at_utc,is_valid
          a,1,A,B,2024-01-01 06:00:00,2024-01-01 09:00:00,true
          b,1,C,D,2024-01-01 08:00:00,,true
          c,1,E,F,2024-12-31 08:00:00,,true
          d,1,G,H,2025-12-31 08:01:00,,true
      - input: ref('int_passenger_histories')
        rows: [{passenger_key: 1, history_hash: 1}]
      - input: ref('stg_settings')
        rows: [{transfer_minutes: 120, hidden_trip_max_days: 365}]
    expect:
      format: csv
      rows: |
        link_number,origin_city,destination_city,hidden_trip_destination_city
        1,A,B,
        2,C,D,E
        4,E,F,
        5,G,H,

  - name: equal_departures_go_by_ticket_id_as_text
    model: int_trips
    overrides: {macros: {is_incremental: false}}
    given:
      - input: ref('int_tickets')
        format: csv
        rows: |
          ticket_id,passenger_key,origin_city,destination_city,departed_at_utc,arrived_at_utc,is_valid
          9,1,A,B,2024-01-01 06:00:00,,true
          10,1,C,A,2024-01-01 06:00:00,,true
      - input: ref('int_passenger_histories')
        rows: [{passenger_key: 1, history_hash: 1}]
      - input: ref('stg_settings')
        rows: [{transfer_minutes: 120, hidden_trip_max_days: 365}]
    expect:
      format: csv
      rows: |
        link_number,origin_city,destination_city,hidden_trip_destination_city
        1,C,A,
        2,A,B,
