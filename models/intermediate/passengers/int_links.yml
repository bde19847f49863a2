models:
  - name: int_links
    description: >-
      One row for each link of a passenger's chain, rail or hidden, with the times that it lies between.
    data_tests:
      - primary_key:
          arguments: {columns: [passenger_key, link_number]}
          config: {where: passenger_key % 16 = 0}

unit_tests:
  - name: a_hidden_trip_lies_between_an_arrival_and_the_next_departure
    model: int_links
    given:
      - input: ref('int_trips')
        format: csv
        rows: |
          link_number,origin_city,destination_city,departed_at_utc,arrived_at_utc,hidden_trip_destination_city,hidden_trip_latest_at_utc
          1,A,B,2024-01-01 06:00:00,2024-01-01 07:00:00,C,2024-01-09 08:00:00
    expect:
      format: csv
      rows: |
        link_number,origin_city,destination_city,is_hidden,earliest_at_utc,latest_at_utc
        1,A,B,false,2024-01-01 06:00:00,2024-01-01 07:00:00
        2,B,C,true,2024-01-01 07:00:00,2024-01-09 08:00:00
