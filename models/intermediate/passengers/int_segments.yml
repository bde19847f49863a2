models:
  - name: int_segments
    description: >-
      One row for each directed segment in any chain, with its trips, distance, distance band and fare.
    data_tests:
      - primary_key: {arguments: {columns: [origin_city, destination_city]}}

unit_tests:
  - name: distance_is_listed_else_ticketed_else_great_circle_and_bands_start_at_50
    model: int_segments
    given:
      - input: ref('int_passenger_segments')
        format: csv
        rows: |
          origin_city,destination_city,rail_trips,hidden_trips
          A,B,1,0
          A,C,1,0
          A,D,0,1
          A,E,0,1
          A,F,0,1
      - input: ref('stg_city_distances')
        format: csv
        rows: |
          origin_city,destination_city,distance_km
          A,B,50
          A,F,49.5
      - input: ref('int_ticketed_segments')
        format: csv
        rows: |
          origin_city,destination_city,median_km,revenue,tickets_with_fare
          A,B,999,30,1
          A,C,150,70,1
      - input: ref('int_cities')
        format: csv
        rows: |
          city,latitude,longitude
          A,0,0
          C,5,5
          D,0,0
      - input: ref('stg_settings')
        rows: [{first_band_km: 50, band_width_km: 100}]
    expect:
      format: csv
      rows: |
        destination_city,distance_km,distance_source,band_number,fare,fare_source
        B,50,city_distances,1,30,tickets
        C,150,tickets,2,70,tickets
        D,0,great_circle,0,0,fare_per_km
        E,,,,,
        F,49.5,city_distances,0,24.75,fare_per_km
