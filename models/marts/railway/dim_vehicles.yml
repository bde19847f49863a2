models:
  - name: dim_vehicles
    description: One row for each vehicle that any feed names.
    data_tests:
      - primary_key: {arguments: {columns: [vehicle_id]}}
    columns:
      - {name: vehicle_id, data_type: varchar, description: "Its id, which the equipment tables call train_id."}
      - {name: first_seen_date, data_type: date, description: The day of its first record.}
      - {name: last_seen_date, data_type: date, description: The day of its newest.}
      - {name: has_equipment_logs, data_type: boolean, description: True if its recorder logs have come in.}
      - {name: track_passes, data_type: bigint, description: Its rows in track.fct_passes.}
      - {name: safety_runs, data_type: bigint, description: Its rows in safety.fct_safety_runs.}
      - {name: section_runs, data_type: bigint, description: Its rows in driving.fct_section_runs.}
