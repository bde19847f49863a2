models:
  - name: fct_segment_loyalty
    description: >-
      One row for each passenger and directed segment in their chain, with their loyalty there and its group.
    data_tests:
      - primary_key: {arguments: {columns: [passenger_key, origin_city, destination_city]}}
    columns:
      - {name: passenger_key, data_type: varchar, description: "{{ doc('passenger_key') }}"}
      - {name: origin_city, data_type: varchar, description: "{{ doc('origin_city') }}"}
      - {name: destination_city, data_type: varchar, description: "{{ doc('destination_city') }}"}
      - {name: distance_km, data_type: double, description: "{{ doc('segment_distance_km') }}"}
      - {name: rail_trips, data_type: bigint, description: "{{ doc('rail_trips') }}"}
      - {name: hidden_trips, data_type: bigint, description: "{{ doc('hidden_trips') }}"}
      - {name: segment_loyalty, data_type: double, description: Rail trips as a share of their trips on it (0 to 100).}
      - {name: segment_loyalty_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: segment_loyalty_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - {name: band_rail_trips, data_type: bigint, description: Their rail trips on all segments in its distance band.}
      - {name: band_hidden_trips, data_type: bigint, description: Their hidden trips on all segments in that band.}
      - name: distance_loyalty
        data_type: double
        description: The same share in that band (0 to 100). Null without a distance.
      - {name: distance_loyalty_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: distance_loyalty_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: loyalty_index
        data_type: double
        description: The weighted mean of segment, distance and overall loyalty (0 to 100).
      - name: loyalty_index_low
        data_type: double
        description: The index of the three intervals' lower ends (0 to 100).
      - name: loyalty_index_high
        data_type: double
        description: The index of the three intervals' upper ends (0 to 100).
      - {name: loyalty_group, data_type: varchar, description: "low, moderate, high or very_high."}
      - {name: loyalty_group_low, data_type: varchar, description: The group of loyalty_index_low.}
      - {name: loyalty_group_high, data_type: varchar, description: The group of loyalty_index_high.}

unit_tests:
  - name: the_index_weighs_three_loyalties_and_overall_stands_in_for_distance
    model: fct_segment_loyalty
    given:
      - input: ref('int_passenger_segments')
        format: csv
        rows: |
          passenger_key,origin_city,destination_city,rail_trips,hidden_trips
          1,A,B,1,1
          1,A,C,2,0
          1,A,D,0,4
      - input: ref('int_segments')
        format: csv
        rows: |
          origin_city,destination_city,band_number
          A,B,3
          A,C,3
          A,D,
      - input: ref('int_passenger_totals')
        rows: [{passenger_key: 1, rail_trips: 3, hidden_trips: 5}]
      - input: ref('stg_settings')
        rows: [{segment_weight: 0.6, distance_weight: 0.3, overall_weight: 0.1,
                low_loyalty_up_to: 10, moderate_loyalty_up_to: 50, high_loyalty_up_to: 80}]
    expect:
      format: csv
      rows: |
        destination_city,segment_loyalty,distance_loyalty,loyalty_index,loyalty_group
        B,50,75,56.25,high
        C,100,75,86.25,very_high
        D,0,,15,moderate

  - name: an_index_on_a_boundary_is_in_the_lower_group
    model: fct_segment_loyalty
    given:
      - input: ref('int_passenger_segments')
        format: csv
        rows: |
          passenger_key,origin_city,destination_city,rail_trips,hidden_trips
          1,A,B,1,9
          2,A,B,1,1
          3,A,B,4,1
      - input: ref('int_segments')
        rows: [{origin_city: A, destination_city: B, band_number: 1}]
      - input: ref('int_passenger_totals')
        format: csv
        rows: |
          passenger_key,rail_trips,hidden_trips
          1,1,9
          2,1,1
          3,4,1
      - input: ref('stg_settings')
        rows: [{segment_weight: 0.6, distance_weight: 0.3, overall_weight: 0.1,
                low_loyalty_up_to: 10, moderate_loyalty_up_to: 50, high_loyalty_up_to: 80}]
    expect:
      format: csv
      rows: |
        segment_loyalty,loyalty_group
        10,low
        50,moderate
        80,high
