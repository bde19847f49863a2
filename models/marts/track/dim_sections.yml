models:
  - name: dim_sections
    description: One row for each section of each line.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, from_m]}}
    columns:
      - {name: line_id, data_type: varchar, description: The line.}
      - {name: from_m, data_type: double, description: The section's start (m).}
      - {name: to_m, data_type: double, description: Its end (m).}
      - {name: from_latitude, data_type: double, description: "Of its start, in degrees north (degrees)."}
      - {name: from_longitude, data_type: double, description: "Of its start, in degrees east (degrees)."}
      - {name: to_latitude, data_type: double, description: Of its end (degrees).}
      - {name: to_longitude, data_type: double, description: Of its end (degrees).}
