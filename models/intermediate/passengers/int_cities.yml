models:
  - name: int_cities
    description: One row for each city that has a station with coordinates, placed at their mean.
    data_tests:
      - primary_key: {arguments: {columns: [city]}}
