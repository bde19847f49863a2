models:
  - name: fct_section_runs
    description: One row for each passage of a train through a section, with its driving mode.
    data_tests:
      - primary_key: {arguments: {columns: [vehicle_id, section_id, started_at_utc]}}
    columns:
      - {name: vehicle_id, data_type: varchar, description: The train.}
      - {name: section_id, data_type: varchar, description: The section.}
      - {name: started_at, data_type: timestamp, description: "When the run began, in local time."}
      - {name: started_at_utc, data_type: timestamp, description: The same in UTC.}
      - {name: ended_at, data_type: timestamp, description: When it ended.}
      - name: running_seconds
        data_type: double
        description: The time between the section's ends, with any stops on the way (s).
      - {name: mode_id, data_type: varchar, description: "Its mode, as in dim_driving_modes. Null if it has none."}
      - {name: no_mode_reason, data_type: varchar, description: Why it has none.}
      - {name: late_seconds, data_type: double, description: Its running time less the timetable's (s).}
      - name: stop_pattern
        data_type: varchar
        description: stop-stop, stop-pass, pass-stop or pass-pass, at the section's two ends.
      - {name: stops, data_type: bigint, description: The stops on the way.}
      - {name: standing_seconds, data_type: double, description: The time that they took (s).}
      - {name: driver_key, data_type: varchar, description: The driver's pseudonym.}
      - {name: tonnage_t, data_type: double, description: The train's mass (t).}
      - {name: top_speed_mps, data_type: double, description: Its highest speed (m/s).}
      - name: kwh_a_kt
        data_type: double
        description: The estimated traction work at the wheel (kWh for each 1,000 t).
      - {name: energy_kwh, data_type: double, description: The same for this train (kWh). Null without its tonnage.}
      - {name: departure_seconds, data_type: double, description: The time to clear the zone of the first station (s).}
      - {name: open_line_seconds, data_type: double, description: The time between the two stations' zones (s).}
      - {name: arrival_seconds, data_type: double, description: The time in the zone of the last station (s).}
      - name: phases
        data_type: varchar
        description: >-
          Its phases with their km ranges: A accelerating, Cr cruising, Co coasting and B braking.
      - name: has_unusual_signal
        data_type: boolean
        description: True if it met an aspect that most runs do not meet there. Null without signals.
      - {name: cannot_tell, data_type: varchar, description: "What its records do not show, as with GPS alone."}
      - {name: label, data_type: varchar, description: Its label in run_labels.}
      - {name: model_id, data_type: varchar, description: The model that assigned modes. Null if there is none.}
