models:
  - name: fct_passenger_relations
    description: One row for each directed edge of the three relation graphs.
    data_tests:
      - primary_key: {arguments: {columns: [relation, passenger_key, related_passenger_key]}}
    columns:
      - {name: relation, data_type: varchar, description: "ticketing, points or co_travel."}
      - {name: passenger_key, data_type: varchar, description: "The purchaser, or in co_travel the traveller."}
      - {name: related_passenger_key, data_type: varchar, description: "Whom they bought for, or travelled with."}
      - name: weight
        data_type: double
        description: >-
          The sum over tickets of fare per km times recency, from 0 to 1 (no unit). Co-travel shares it among
          companions.
      - {name: tickets, data_type: bigint, description: The tickets behind the weight.}
      - {name: is_likely_reseller, data_type: boolean, description: True if the purchaser buys for very many people.}

unit_tests:
  - name: points_tickets_make_both_purchase_relations
    model: fct_passenger_relations
    given:
      - input: ref('int_purchases')
        format: csv
        rows: |
          purchaser_key,passenger_key,weight,points_tickets,points_weight
          1,2,3,1,1
          1,3,2,0,
      - input: ref('int_purchasers')
        rows: [{purchaser_key: 1, is_likely_reseller: true}]
      - input: ref('int_co_travel')
        rows: [{passenger_key: 2, companion_key: 3, weight: 4}]
    expect:
      format: csv
      rows: |
        relation,passenger_key,related_passenger_key,weight,is_likely_reseller
        ticketing,P1,P2,3,true
        ticketing,P1,P3,2,true
        points,P1,P2,1,true
        co_travel,P2,P3,4,false
