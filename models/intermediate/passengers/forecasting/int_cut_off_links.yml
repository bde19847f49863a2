models:
  - name: int_cut_off_links
    description: >-
      One row for each link of a chain as it stood at a cut-off, and of the chain that the next period's
      tickets alone make.
    data_tests:
      - primary_key:
          arguments: {columns: [cut_off_date, passenger_key, is_outcome, link_number]}
          config: {where: passenger_key % 16 = 0}

unit_tests:
  - name: the_outcome_is_a_chain_of_its_own_within_the_horizon
    model: int_cut_off_links
    given:
      - input: ref('int_tickets')
        format: csv
        rows: |
          ticket_id,passenger_key,origin_city,destination_city,departed_at_utc,is_valid
          a,1,A,B,2024-01-01 08:00:00,true
          b,1,C,A,2024-01-11 08:00:00,true
          c,1,D,A,2024-01-12 08:00:00,true
      - input: ref('int_cut_off_passengers')
        rows: [{passenger_key: 1, cut_off_date: 2024-01-01, hops: 0, is_for_groups: true, is_today: false}]
      - input: ref('stg_settings')
        rows: [{group_horizon_days: 10, transfer_minutes: 120, hidden_trip_max_days: 365}]
      - input: ref('stg_utc_offsets')
        rows: []
      - input: ref('int_learning_sample')
        rows: [{passenger_key: 1}]
      - input: ref('int_links')
        rows: []
      - input: ref('int_cut_offs')
        rows: []
    expect:
      format: csv
      rows: |
        is_outcome,link_number,origin_city,is_hidden
        false,1,A,false
        true,1,C,false
