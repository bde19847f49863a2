models:
  - name: fct_pass_stretches
    description: >-
      One row for each stretch of a pass: travel along one line in one direction, or fixes that were left out.
    data_tests:
      - primary_key: {arguments: {columns: [pass_id, stretch_number]}}
    columns:
      - {name: pass_id, data_type: varchar, description: The pass.}
      - {name: stretch_number, data_type: integer, description: "From 1, in order of time."}
      - {name: started_at, data_type: timestamp, description: "Its start, in local time."}
      - {name: ended_at, data_type: timestamp, description: Its end.}
      - {name: reason, data_type: varchar, description: Why it was left out. Null if it was matched.}
      - {name: line_id, data_type: varchar, description: The line.}
      - {name: direction, data_type: varchar, description: "up, with rising chainage, or down."}
      - {name: from_m, data_type: double, description: "Its lowest chainage, by GPS (m)."}
      - {name: to_m, data_type: double, description: Its highest (m).}
      - {name: fixes, data_type: integer, description: Its fixes.}
      - {name: wild_fixes, data_type: integer, description: Those of them that were not believed.}
      - name: bridged_seconds
        data_type: integer
        description: Time without fixes, as in a tunnel, that was filled in.
      - {name: scatter_m, data_type: double, description: "The receiver's error, judged across the line (m)."}
      - {name: icp_shift_m, data_type: double, description: How far ICP moved the fixes (m).}
      - name: is_refined
        data_type: boolean
        description: True if other passes' vibration placed it, and false if GPS alone did. Null without samples.
      - {name: correlation, data_type: double, description: How like those others it is (-1 to 1).}
      - name: clock_lag_seconds
        data_type: double
        description: How far the sensor's clock seems to be ahead of GPS (s).
