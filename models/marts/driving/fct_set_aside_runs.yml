models:
  - name: fct_set_aside_runs
    description: One row for each passage whose records cannot be right, and which is in no other table.
    data_tests:
      - primary_key: {arguments: {columns: [vehicle_id, section_id, started_at_utc]}}
    columns:
      - {name: vehicle_id, data_type: varchar, description: The train.}
      - {name: section_id, data_type: varchar, description: The section.}
      - {name: started_at, data_type: timestamp, description: "When the run began, in local time."}
      - {name: started_at_utc, data_type: timestamp, description: The same in UTC.}
      - {name: running_seconds, data_type: double, description: Its time as recorded (s).}
      - {name: reason, data_type: varchar, description: What is wrong with it.}
