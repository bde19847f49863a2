models:
  - name: stg_city_distances
    description: One row for each direction between two cities whose distance is listed.
    data_tests:
      - primary_key: {arguments: {columns: [origin_city, destination_city]}}

unit_tests:
  - name: a_distance_serves_both_directions_unless_each_is_listed
    model: stg_city_distances
    given:
      - input: source('landing', 'city_distances')
        format: csv
        rows: |
          origin_city,destination_city,distance_km,file_number,row_number
          A,B,100,1,0
          B,A,110,2,0
          A,C,200,2,1
          C,A,205,2,2
    expect:
      format: csv
      rows: |
        origin_city,destination_city,distance_km
        A,B,110
        B,A,110
        A,C,200
        C,A,205
