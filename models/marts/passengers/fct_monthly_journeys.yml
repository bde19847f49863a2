models:
  - name: fct_monthly_journeys
    description: >-
      One row for each directed pair of cities and month of departure. Every ticket is a journey here, those
      within one city too, so that the totals reconcile to the tickets.
    data_tests:
      - primary_key: {arguments: {columns: [origin_city, destination_city, month_date]}}
    columns:
      - {name: origin_city, data_type: varchar, description: "{{ doc('origin_city') }}"}
      - {name: destination_city, data_type: varchar, description: "{{ doc('destination_city') }}"}
      - {name: month_date, data_type: date, description: "{{ doc('month_date') }}"}
      - {name: journeys, data_type: bigint, description: Valid tickets.}
      - name: revenue
        data_type: decimal(38, 4)
        description: The sum of their fares (the fares' currency). Null if none has one.
      - {name: journeys_without_fare, data_type: bigint, description: Valid tickets that revenue leaves out.}
      - {name: passenger_km, data_type: double, description: The sum of their known distances (km).}
      - {name: refunded_tickets, data_type: bigint, description: Tickets that were refunded or cancelled.}

unit_tests:
  - name: refunds_earn_nothing
    model: fct_monthly_journeys
    given:
      - input: ref('int_segment_sales')
        format: csv
        rows: |
          is_valid,distance_km,tickets,tickets_with_fare,revenue
          true,10,3,2,25
          false,10,1,1,99
    expect:
      format: csv
      rows: |
        journeys,revenue,journeys_without_fare,passenger_km,refunded_tickets
        3,25,1,30,1
