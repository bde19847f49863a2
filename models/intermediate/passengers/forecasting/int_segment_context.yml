models:
  - name: int_segment_context
    description: >-
      One row for each segment of a passenger who is an example at a cut-off, with its place in their travel.
    data_tests:
      - primary_key:
          arguments: {columns: [cut_off_date, passenger_key, origin_city, destination_city]}
          config: {where: passenger_key % 16 = 0}
