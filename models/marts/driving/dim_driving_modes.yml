models:
  - name: dim_driving_modes
    description: One row for each way of driving a section.
    data_tests:
      - primary_key: {arguments: {columns: [mode_id]}}
    columns:
      - {name: mode_id, data_type: varchar, description: The section and a number. It lasts through retraining.}
      - {name: section_id, data_type: varchar, description: The section.}
      - name: name
        data_type: varchar
        description: The traits in which it differs most from the section's other runs.
      - name: phases
        data_type: varchar
        description: >-
          Its usual phases with their km ranges: A accelerating, Cr cruising, Co coasting and B braking.
      - {name: stop_pattern, data_type: varchar, description: As in fct_section_runs. Every run of the mode has it.}
      - {name: runs, data_type: bigint, description: Its runs.}
      - {name: share, data_type: double, description: Their share of the section's runs that have a mode (0 to 1).}
      - {name: running_seconds_p10, data_type: double, description: The running time that a tenth of them beat (s).}
      - {name: running_seconds_p50, data_type: double, description: Their median (s).}
      - {name: running_seconds_p90, data_type: double, description: The time that nine tenths beat (s).}
      - {name: scheduled_seconds, data_type: double, description: The timetable's (s).}
      - {name: on_time_share, data_type: double, description: The share that take no longer (0 to 1).}
      - name: kwh_a_kt
        data_type: double
        description: >-
          Traction work in kWh for each 1,000 t, at the section's mean load and with clear signals (kWh for each 1,000
          t).
      - {name: energy_kwh, data_type: double, description: The same for a train of that load (kWh).}
      - name: is_recommended
        data_type: boolean
        description: True for the most economical mode whose median keeps time, or else for the fastest.
      - name: departure_seconds
        data_type: double
        description: The median time that it occupies the first station's zone (s).
      - name: open_line_seconds
        data_type: double
        description: The same for the line between the stations' zones (s).
      - {name: arrival_seconds, data_type: double, description: The same for the last station's zone (s).}
      - {name: example_vehicle_id, data_type: varchar, description: The train of its most typical run.}
      - {name: example_started_at, data_type: timestamp, description: When that run began.}
      - {name: model_id, data_type: varchar, description: The model that assigned modes. Null if there is none.}
