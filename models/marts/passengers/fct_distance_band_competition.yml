models:
  - name: fct_distance_band_competition
    description: >-
      One row for each distance band that has a segment. Segments without a distance are left out.
    data_tests:
      - primary_key: {arguments: {columns: [from_km]}}
    columns:
      - {name: from_km, data_type: double, description: The shortest distance in the band (km).}
      - {name: to_km, data_type: double, description: Where the next band starts (km).}
      - {name: segments, data_type: bigint, description: Directed segments in the band.}
      - {name: rail_trips, data_type: bigint, description: "{{ doc('rail_trips') }}"}
      - {name: hidden_trips, data_type: bigint, description: "{{ doc('hidden_trips') }}"}
      - {name: competition_intensity, data_type: double, description: "{{ doc('competition_intensity') }}"}
      - {name: competition_intensity_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: competition_intensity_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - {name: revenue_at_stake, data_type: "decimal(38, 4)", description: "{{ doc('revenue_at_stake') }}"}

unit_tests:
  - name: a_band_pools_the_trips_of_its_segments
    model: fct_distance_band_competition
    given:
      - input: ref('int_segments')
        format: csv
        rows: |
          band_number,rail_trips,hidden_trips,fare
          0,1,1,2
          2,5,0,10
          2,1,2,10
          ,9,9,1
      - input: ref('stg_settings')
        rows: [{first_band_km: 50, band_width_km: 100}]
    expect:
      format: csv
      rows: |
        from_km,to_km,competition_intensity,revenue_at_stake
        0,50,0.5,2
        150,250,0.25,20
