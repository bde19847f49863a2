models:
  - name: int_segment_examples
    description: >-
      One row for each segment of an example, with its reverse, the circle's trips on it and any outcome.
    data_tests:
      - primary_key:
          arguments: {columns: [cut_off_date, passenger_key, origin_city, destination_city]}
          config: {where: passenger_key % 16 = 0}
