models:
  - name: fct_driving_events
    description: One row for each overspeed, harsh braking and re-acceleration on approach.
    data_tests:
      - primary_key: {arguments: {columns: [vehicle_id, section_id, started_at_utc, event, seconds]}}
    columns:
      - {name: vehicle_id, data_type: varchar, description: The train.}
      - {name: section_id, data_type: varchar, description: The section.}
      - {name: started_at, data_type: timestamp, description: "When the run began, in local time."}
      - {name: started_at_utc, data_type: timestamp, description: The same in UTC.}
      - {name: event, data_type: varchar, description: "overspeed, harsh_braking or reacceleration."}
      - {name: seconds, data_type: double, description: "When it began, since the run did (s)."}
      - {name: line_id, data_type: varchar, description: The line.}
      - {name: from_m, data_type: double, description: The chainage where it begins (m).}
      - {name: to_m, data_type: double, description: Where it ends (m).}
      - name: excess_mps
        data_type: double
        description: The most speed over the limit, or the speed regained after braking (m/s).
      - {name: braking_mps2, data_type: double, description: The hardest deceleration over five seconds (m/s2).}
      - {name: driver_key, data_type: varchar, description: The driver's pseudonym.}
