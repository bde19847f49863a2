models:
  - name: int_passenger_segments
    description: One row for each passenger and directed segment in their chain, with its counts of trips.
    data_tests:
      - primary_key:
          arguments: {columns: [passenger_key, origin_city, destination_city]}
          config: {where: passenger_key % 16 = 0}
