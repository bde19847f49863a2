models:
  - name: int_cut_off_circles
    description: One row for each person within two hops of a passenger, in any graph, at each cut-off.
    data_tests:
      - primary_key:
          arguments: {columns: [cut_off_date, passenger_key, member_key]}
          config: {where: passenger_key % 16 = 0}

unit_tests:
  - name: colleagues_are_two_hops_apart_through_their_purchaser
    model: int_cut_off_circles
    given:
      - input: ref('int_cut_off_edges')
        format: csv
        rows: |
          cut_off_date,passenger_key,neighbour_key
          2024-01-01,1,9
          2024-01-01,9,1
          2024-01-01,9,2
          2024-02-01,9,3
      - input: ref('int_cut_off_passengers')
        rows: [{passenger_key: 1, cut_off_date: 2024-01-01, hops: 0, is_for_groups: true}]
    expect:
      format: csv
      rows: |
        member_key,hops
        9,1
        2,2
