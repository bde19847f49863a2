models:
  - name: int_cut_off_edges
    description: >-
      One row for each sampled neighbour of a person in each graph, as it stood at each cut-off.
    data_tests:
      - primary_key:
          arguments: {columns: [cut_off_date, passenger_key, relation, place]}
          config: {where: passenger_key % 16 = 0}

unit_tests:
  - name: a_sample_fills_each_stratums_places_and_later_edges_do_not_exist
    model: int_cut_off_edges
    given:
      - input: ref('int_relation_events')
        format: csv
        rows: |
          relation,passenger_key,neighbour_key,event_mark,departed_at_utc
          co_travel,1,10,10,2024-01-01 08:00:00
          co_travel,1,11,11,2024-01-01 08:00:00
          co_travel,1,12,12,2024-01-01 08:00:00
          co_travel,1,13,13,2024-01-01 08:00:00
          co_travel,1,14,14,2024-01-01 08:00:00
          co_travel,1,15,15,2024-01-01 08:00:00
          co_travel,1,16,16,2024-01-01 08:00:00
          points,1,2,1,2024-01-01 08:00:00
          points,1,3,2,2024-01-02 08:00:00
      - input: ref('int_cut_off_passengers')
        rows: [{passenger_key: 1, cut_off_date: 2024-01-01, hops: 0}]
      - input: ref('int_passenger_period')
        rows: [{first_date: 2024-01-01}]
      - input: ref('int_units')
        rows: []
      - input: ref('stg_utc_offsets')
        rows: []
      - input: ref('stg_settings')
        rows: [{seed: 0, sampled_neighbours: 5}]
    expect:
      format: csv
      rows: |
        relation,place
        co_travel,1
        co_travel,2
        co_travel,3
        co_travel,4
        co_travel,5
        points,1
