models:
  - name: dim_sections
    description: One row for each section of each line.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, from_m]}}
    columns:
      - {name: line_id, data_type: varchar, description: The line.}
      - {name: from_m, data_type: double, description: The section's start.}
      - {name: to_m, data_type: double, description: Its end.}
      - {name: from_latitude, data_type: double, description: "Of its start, in degrees north."}
      - {name: from_longitude, data_type: double, description: "Of its start, in degrees east."}
      - {name: to_latitude, data_type: double, description: Of its end.}
      - {name: to_longitude, data_type: double, description: Of its end.}
