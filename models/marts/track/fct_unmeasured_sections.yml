models:
  - name: fct_unmeasured_sections
    description: One row for each section and direction with no usable pass in the last 30 days.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, direction, from_m]}}
    columns:
      - {name: line_id, data_type: varchar, description: The line.}
      - {name: direction, data_type: varchar, description: "up, with rising chainage, or down."}
      - {name: from_m, data_type: double, description: The section's start (m).}
      - {name: to_m, data_type: double, description: Its end (m).}
      - {name: last_measured_on, data_type: date, description: Its last usable pass. Null if it has none.}
