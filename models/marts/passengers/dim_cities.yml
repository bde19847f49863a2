models:
  - name: dim_cities
    description: One row for each city that has a station with coordinates.
    data_tests:
      - primary_key: {arguments: {columns: [city]}}
    columns:
      - {name: city, data_type: varchar, description: "The city, as the other tables name it."}
      - {name: latitude, data_type: double, description: "The mean of its stations, in degrees north (degrees)."}
      - {name: longitude, data_type: double, description: "The mean of its stations, in degrees east (degrees)."}
