models:
  - name: fct_segment_competition
    description: One row for each directed segment, with how much of its travel goes by other means.
    data_tests:
      - primary_key: {arguments: {columns: [origin_city, destination_city]}}
    columns:
      - {name: origin_city, data_type: varchar, description: "{{ doc('origin_city') }}"}
      - {name: destination_city, data_type: varchar, description: "{{ doc('destination_city') }}"}
      - {name: distance_km, data_type: double, description: "{{ doc('segment_distance_km') }}"}
      - {name: distance_source, data_type: varchar, description: "city_distances, tickets or great_circle."}
      - {name: passengers, data_type: bigint, description: People with a rail or hidden trip on it.}
      - {name: rail_trips, data_type: bigint, description: "{{ doc('rail_trips') }}"}
      - {name: hidden_trips, data_type: bigint, description: "{{ doc('hidden_trips') }}"}
      - {name: competition_intensity, data_type: double, description: "{{ doc('competition_intensity') }}"}
      - {name: competition_intensity_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: competition_intensity_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: mean_fare
        data_type: double
        description: Its tickets' mean fare, else its distance at the network's fare per km (the fares' currency).
      - {name: fare_source, data_type: varchar, description: tickets or fare_per_km.}
      - {name: revenue_at_stake, data_type: "decimal(38, 4)", description: "{{ doc('revenue_at_stake') }}"}

unit_tests:
  - name: intensity_is_the_hidden_share_and_unknown_fares_stay_unknown
    model: fct_segment_competition
    given:
      - input: ref('int_segments')
        format: csv
        rows: |
          origin_city,rail_trips,hidden_trips,fare
          A,1,3,12.5
          B,0,2,
    expect:
      format: csv
      rows: |
        origin_city,competition_intensity,revenue_at_stake
        A,0.75,37.5
        B,1,
