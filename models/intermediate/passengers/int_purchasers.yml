models:
  - name: int_purchasers
    description: One row for each purchaser who bought for somebody else.
    data_tests:
      - primary_key: {arguments: {columns: [purchaser_key]}}

unit_tests:
  - name: a_reseller_buys_for_many_people
    model: int_purchasers
    given:
      - input: ref('int_purchases')
        format: csv
        rows: |
          purchaser_key,passenger_key
          1,3
          1,4
          2,3
      - input: ref('stg_settings')
        rows: [{reseller_min_passengers: 2}]
    expect:
      format: csv
      rows: |
        purchaser_key,is_likely_reseller
        1,true
        2,false
