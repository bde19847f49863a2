models:
  - name: fct_passes
    description: One row for each pass, with its quality or the reason that it was not used.
    data_tests:
      - primary_key: {arguments: {columns: [pass_id]}}
    columns:
      - {name: pass_id, data_type: varchar, description: The pass.}
      - {name: vehicle_id, data_type: varchar, description: "Its vehicle, if the fixes give one."}
      - {name: started_at, data_type: timestamp, description: "Its first fix, in local time."}
      - {name: line_id, data_type: varchar, description: The line of its longest stretch.}
      - {name: direction, data_type: varchar, description: That stretch's direction.}
      - name: status
        data_type: varchar
        description: used, matched (on a line, but without usable vibration) or dropped.
      - name: reason
        data_type: varchar
        description: Why it was not used. fct_pass_stretches has the reasons for parts of a pass.
      - {name: fixes, data_type: bigint, description: Its landed fixes.}
      - {name: fixes_used, data_type: bigint, description: Those that placed it.}
      - {name: samples, data_type: bigint, description: Its landed samples.}
      - {name: matched_m, data_type: double, description: The distance that was matched to lines (m).}
      - {name: scatter_m, data_type: double, description: "The receiver's error, judged across the line (m)."}
      - {name: is_refined, data_type: boolean, description: True if other passes' vibration placed all of it.}
