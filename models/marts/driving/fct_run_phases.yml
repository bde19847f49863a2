models:
  - name: fct_run_phases
    description: One row for each stretch of a run that is in one phase.
    data_tests:
      - primary_key: {arguments: {columns: [vehicle_id, section_id, started_at_utc, phase_number]}}
    columns:
      - {name: vehicle_id, data_type: varchar, description: The train.}
      - {name: section_id, data_type: varchar, description: The section.}
      - {name: started_at, data_type: timestamp, description: "When the run began, in local time."}
      - {name: started_at_utc, data_type: timestamp, description: The same in UTC.}
      - {name: phase_number, data_type: bigint, description: "Its place in the run, from 1."}
      - name: phase
        data_type: varchar
        description: accelerating, cruising, coasting or braking. Without a notch there is no coasting.
      - {name: from_m, data_type: double, description: The chainage where it begins (m).}
      - {name: to_m, data_type: double, description: Where it ends (m).}
      - {name: seconds, data_type: double, description: How long it lasts (s).}
