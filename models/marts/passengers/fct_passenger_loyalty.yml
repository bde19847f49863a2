models:
  - name: fct_passenger_loyalty
    description: One row for each passenger with a travel chain, with their overall loyalty to rail.
    data_tests:
      - primary_key: {arguments: {columns: [passenger_key]}}
    columns:
      - {name: passenger_key, data_type: varchar, description: "{{ doc('passenger_key') }}"}
      - {name: rail_trips, data_type: bigint, description: "{{ doc('rail_trips') }}"}
      - {name: hidden_trips, data_type: bigint, description: "{{ doc('hidden_trips') }}"}
      - {name: rail_loyalty, data_type: double, description: Rail trips as a share of all trips (0 to 100).}
      - {name: rail_loyalty_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: rail_loyalty_high, data_type: double, description: "{{ doc('interval_high') }}"}

unit_tests:
  - name: seven_rail_trips_and_one_hidden_make_the_papers_loyalty
    model: fct_passenger_loyalty
    given:
      - input: ref('int_passenger_totals')
        rows: [{rail_trips: 7, hidden_trips: 1}]
    expect:
      format: csv
      rows: |
        rail_loyalty
        87.5
