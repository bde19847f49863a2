models:
  - name: fct_safety_sections
    description: >-
      One row for each run, measure and section, assessed by its sliding mean: measured where it was, and else
      estimated. Advisory: no substitute for certified measurement.
    data_tests:
      - primary_key: {arguments: {columns: [run_id, measure, from_m]}}
    columns:
      - {name: run_id, data_type: varchar, description: The run.}
      - name: measure
        data_type: varchar
        description: yq_left, yq_right, unloading_left or unloading_right, which are ratios, or lateral_force_kn.
      - {name: from_m, data_type: double, description: Where the section begins (m).}
      - {name: to_m, data_type: double, description: Where it ends (m).}
      - {name: line_id, data_type: varchar, description: The run's line.}
      - {name: run_on, data_type: date, description: Its day.}
      - {name: vehicle_id, data_type: varchar, description: Its vehicle.}
      - name: status
        data_type: varchar
        description: >-
          over_limit, unknown (input out of range, a gap or a stuck measure), near_limit (the bound is over) or
          within_limit.
      - name: low_percentile
        data_type: double
        description: The 0.15th percentile of the sliding mean (ratio, or kN for a force).
      - name: median_value
        data_type: double
        description: Its median, the quasi-static value (ratio, or kN for a force).
      - {name: high_percentile, data_type: double, description: "Its 99.85th percentile (ratio, or kN for a force)."}
      - {name: peak, data_type: double, description: "As in fct_safety_alerts (ratio, or kN for a force)."}
      - {name: limit_value, data_type: double, description: "The limit in force (ratio, or kN for a force)."}
      - {name: share_of_limit, data_type: double, description: The worse of the two percentiles over the limit (ratio).}
      - {name: samples, data_type: bigint, description: The samples in the section.}
      - {name: measured_samples, data_type: bigint, description: Those that were measured.}
      - name: out_of_range_samples
        data_type: bigint
        description: Those that were estimated from input unlike the training's.
      - {name: model_id, data_type: varchar, description: The model that served. Null if there is none.}

unit_tests:
  - name: doubted_input_is_never_within_limit
    model: fct_safety_sections
    given:
      - input: ref('stg_settings')
        rows: [{assessment_m: 100}]
      - input: ref('safety_model')
        rows: [{model_id: m}]
      - input: ref('int_runs')
        rows: [{run_id: r}]
      - input: ref('int_limits')
        rows: [{measure: yq_left, limit_value: 0.8, is_in_force: true}]
      - input: ref('int_assessments')
        format: csv
        rows: |
          run_id,measure,from_m,peak,peak_upper_bound,doubted_samples,has_wheel_lift
          r,yq_left,0,0.8,0.8,0,false
          r,yq_left,100,0.1,0.2,1,false
          r,yq_left,200,0.7,0.9,0,false
          r,yq_left,300,0.9,1.0,5,false
    expect:
      format: csv
      rows: |
        from_m,status
        0,within_limit
        100,unknown
        200,near_limit
        300,over_limit
