models:
  - name: fct_safety_forecasts
    description: >-
      One row for each measure and every 5 m of a run, with what is expected on the track ahead. Advisory: no
      substitute for certified measurement.
    data_tests:
      - primary_key: {arguments: {columns: [run_id, chainage_m, measure]}}
    columns:
      - {name: run_id, data_type: varchar, description: The run.}
      - {name: chainage_m, data_type: double, description: "Where the sample was taken, in metres (m)."}
      - name: measure
        data_type: varchar
        description: yq_left, yq_right, unloading_left or unloading_right, which are ratios, or lateral_force_kn.
      - {name: horizon_m, data_type: double, description: "How far ahead it looks, in the direction of travel (m)."}
      - name: peak_forecast
        data_type: double
        description: The largest unsmoothed magnitude expected there (ratio, or kN for a force).
      - {name: upper_bound, data_type: double, description: "Its one-sided 95% bound (ratio, or kN for a force)."}
      - name: is_out_of_range
        data_type: boolean
        description: True if the input, or the track ahead, is unlike the training's.
      - {name: out_of_range_reason, data_type: varchar, description: "Why, as in fct_safety_estimates."}
      - name: uses_geometry
        data_type: boolean
        description: False where the track ahead is not surveyed, and only the running so far tells.
      - {name: model_id, data_type: varchar, description: The model that served. Null if there is none.}
