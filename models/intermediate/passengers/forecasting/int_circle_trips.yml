models:
  - name: int_circle_trips
    description: >-
      One row for each passenger, cut-off and segment that their circle has travelled, with the circle's
      trips.
    data_tests:
      - primary_key:
          arguments: {columns: [cut_off_date, passenger_key, origin_city, destination_city]}
          config: {where: passenger_key % 16 = 0}
