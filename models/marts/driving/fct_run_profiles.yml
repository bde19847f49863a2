models:
  - name: fct_run_profiles
    description: One row for each run and each of 120 equal steps along its section.
    data_tests:
      - primary_key: {arguments: {columns: [vehicle_id, section_id, started_at_utc, point]}}
    columns:
      - {name: vehicle_id, data_type: varchar, description: The train.}
      - {name: section_id, data_type: varchar, description: The section.}
      - {name: started_at, data_type: timestamp, description: "When the run began, in local time."}
      - {name: started_at_utc, data_type: timestamp, description: The same in UTC.}
      - {name: point, data_type: integer, description: "The step, from 1."}
      - {name: chainage_m, data_type: double, description: Where the step ends (m).}
      - {name: speed_mps, data_type: double, description: The speed there (m/s).}
      - {name: notch, data_type: double, description: The notch there (notches).}
      - {name: seconds, data_type: double, description: The time since the run began (s).}
      - {name: signal_aspect, data_type: varchar, description: "The aspect there, in lower case."}
      - {name: phase, data_type: varchar, description: "accelerating, cruising, coasting or braking, over the step."}
