models:
  - name: int_passenger_favourites
    description: One row for each passenger with a valid ticket, with their most frequent origin, class and channel.
    data_tests:
      - primary_key: {arguments: {columns: [passenger_key]}}

unit_tests:
  - name: refunds_and_unknowns_do_not_count_and_ties_go_by_name
    model: int_passenger_favourites
    overrides: {macros: {is_incremental: false}}
    given:
      - input: ref('int_tickets')
        format: csv
        rows: |
          passenger_key,origin_city,seat_class,channel,is_valid
          1,B,second,,true
          1,B,first,,true
          1,A,,web,true
          1,A,second,app,false
      - input: ref('int_passenger_histories')
        rows: [{passenger_key: 1, history_hash: 1}]
    expect:
      rows: [{usual_origin_city: B, usual_seat_class: first, usual_channel: web}]
