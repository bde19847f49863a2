models:
  - name: fct_safety_runs
    description: >-
      One row for each run, with its worst section's status. Advisory: no substitute for certified measurement.
    data_tests:
      - primary_key: {arguments: {columns: [run_id]}}
    columns:
      - name: run_id
        data_type: varchar
        description: The run. An id that several lines, days, vehicles or directions use has those added.
      - {name: line_id, data_type: varchar, description: Its line.}
      - {name: run_on, data_type: date, description: Its day.}
      - {name: vehicle_id, data_type: varchar, description: Its vehicle.}
      - {name: direction, data_type: varchar, description: up (chainage rising) or down.}
      - {name: from_m, data_type: double, description: Its lowest chainage (m).}
      - {name: to_m, data_type: double, description: Its highest (m).}
      - {name: speed_mps, data_type: double, description: Its mean speed (m/s).}
      - {name: step_m, data_type: double, description: Its median distance between samples (m).}
      - {name: samples, data_type: bigint, description: Its samples.}
      - {name: measured_samples, data_type: bigint, description: Those with any measure.}
      - {name: repeated_samples, data_type: bigint, description: Rows that were merged with others or sent again.}
      - name: status
        data_type: varchar
        description: As in fct_safety_sections. Also unknown where samples were neither measured nor estimated.
      - {name: judged_measures, data_type: varchar, description: The measures that the status rests on.}
      - name: worst_share_of_limit
        data_type: double
        description: Its highest peak over that measure's limit (ratio).
      - name: out_of_range_share
        data_type: double
        description: The share of its samples whose input is unlike the training's (0 to 1).
      - {name: out_of_range_reason, data_type: varchar, description: The most common reason.}
      - name: geometry_share
        data_type: double
        description: The share of its samples whose estimate used geometry (0 to 1).
      - {name: model_id, data_type: varchar, description: The model that served. Null if there is none.}
