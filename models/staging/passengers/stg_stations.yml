models:
  - name: stg_stations
    description: One row for each station, as last landed.
    data_tests:
      - primary_key: {arguments: {columns: [station_id]}}

unit_tests:
  - name: later_file_wins_and_a_station_without_a_city_is_its_own
    model: stg_stations
    given:
      - input: source('landing', 'stations')
        format: csv
        rows: |
          station_id,city,file_number,row_number
          1,Old,1,5
          1,New,2,0
          2,,1,6
    expect:
      format: csv
      rows: |
        station_id,city
        1,New
        2,2
