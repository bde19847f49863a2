models:
  - name: fct_safety_alerts
    description: >-
      One row for each stretch of a run where a measure's sliding mean passes its limit, or a wheel lifts. Advisory:
      no substitute for certified measurement.
    data_tests:
      - primary_key: {arguments: {columns: [run_id, measure, from_m]}}
    columns:
      - {name: run_id, data_type: varchar, description: The run.}
      - name: measure
        data_type: varchar
        description: yq_left, yq_right, unloading_left or unloading_right, which are ratios, or lateral_force_kn.
      - {name: from_m, data_type: double, description: The lowest chainage that is over the limit (m).}
      - {name: to_m, data_type: double, description: The highest (m).}
      - name: peak
        data_type: double
        description: >-
          The largest magnitude of the sliding mean (ratio, or kN for a force). Where a wheel lifts, its unsmoothed
          unloading.
      - {name: limit_value, data_type: double, description: "The limit in force (ratio, or kN for a force)."}
      - name: is_measured
        data_type: boolean
        description: True if it rests on measured values, and false if on estimates alone.
      - {name: has_wheel_lift, data_type: boolean, description: True if unloading reached 1 at any sample.}
      - name: is_out_of_range
        data_type: boolean
        description: True if it rests on an estimate whose input is unlike the training's.
      - {name: line_id, data_type: varchar, description: The run's line.}
      - {name: run_on, data_type: date, description: Its day.}
      - {name: vehicle_id, data_type: varchar, description: Its vehicle.}
      - {name: model_id, data_type: varchar, description: The model that served. Null if there is none.}
