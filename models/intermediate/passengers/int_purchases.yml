models:
  - name: int_purchases
    description: One row for each purchaser and other person whom they bought tickets for.
    data_tests:
      - primary_key: {arguments: {columns: [purchaser_key, passenger_key]}}

unit_tests:
  - name: buying_for_oneself_is_no_relation_and_points_count_in_both
    model: int_purchases
    given:
      - input: ref('int_weighted_tickets')
        format: csv
        rows: |
          purchaser_key,passenger_key,is_points_redemption,weight
          1,1,true,1
          ,2,false,1
          1,2,true,0.5
          1,2,,0.25
    expect:
      format: csv
      rows: |
        purchaser_key,passenger_key,weight,points_weight
        1,2,0.75,0.5
