models:
  - name: fct_section_condition
    description: >-
      One row for each section, direction and day with a usable pass. Vibration is as the commonest vehicle would feel
      it at the median speed, both of the first 90 days.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, direction, from_m, measured_on]}}
    columns:
      - {name: line_id, data_type: varchar, description: The line.}
      - {name: direction, data_type: varchar, description: "up, with rising chainage, or down."}
      - {name: from_m, data_type: double, description: The section's start (m).}
      - {name: to_m, data_type: double, description: Its end (m).}
      - {name: measured_on, data_type: date, description: The local day.}
      - {name: readings, data_type: bigint, description: The passes and sensors that day.}
      - {name: speed_mps, data_type: double, description: Their usual speed there (m/s).}
      - name: vertical_mps2
        data_type: double
        description: RMS acceleration, corrected for speed and vehicle (m/s2).
      - {name: lateral_mps2, data_type: double, description: The same across the track (m/s2).}
