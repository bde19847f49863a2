models:
  - name: fct_safety_places
    description: >-
      One row for each place where any run had an alert. Advisory: no substitute for certified measurement.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, from_m]}}
    columns:
      - {name: line_id, data_type: varchar, description: The line.}
      - {name: from_m, data_type: double, description: The lowest chainage of its alerts (m).}
      - {name: to_m, data_type: double, description: The highest (m).}
      - name: quantities
        data_type: varchar
        description: Which of yq, unloading and lateral_force were over their limits.
      - {name: is_recurring, data_type: boolean, description: True if more than one run had an alert here.}
      - {name: runs_alerted, data_type: bigint, description: The runs that had one.}
      - {name: runs_passed, data_type: bigint, description: The runs that were judged here.}
      - {name: runs_since, data_type: bigint, description: Those on days after the last alert.}
      - name: vehicles_alerted
        data_type: bigint
        description: The vehicles that had one. Several point to the track, and one alone to the vehicle.
      - {name: first_alerted_on, data_type: date, description: The day of the first alert.}
      - {name: last_alerted_on, data_type: date, description: The day of the last.}
      - {name: worst_share_of_limit, data_type: double, description: The highest peak over its limit (ratio). Doubtful alerts count only if all are.}
      - {name: is_measured, data_type: boolean, description: True if any alert rests on measured values.}
      - {name: has_wheel_lift, data_type: boolean, description: True if a wheel lifted.}
      - name: is_out_of_range
        data_type: boolean
        description: True if every alert rests on input that is unlike the training's.
      - {name: model_id, data_type: varchar, description: The model that served. Null if there is none.}

unit_tests:
  - name: alerts_of_several_runs_merge_into_a_place
    model: fct_safety_places
    given:
      - input: ref('stg_settings')
        rows: [{alert_gap_m: 10, assessment_m: 100}]
      - input: ref('fct_safety_alerts')
        format: csv
        rows: |
          run_id,line_id,measure,from_m,to_m,peak,limit_value,run_on
          a,L,yq_left,100,140,1,0.8,2024-01-01
          a,L,unloading_left,105,106,0.9,0.6,2024-01-01
          b,L,yq_right,150,151,0.9,0.8,2024-01-02
          b,L,yq_right,162,163,0.9,0.8,2024-01-02
      - input: ref('int_runs')
        format: csv
        rows: |
          run_id,line_id,from_m,to_m,run_on
          a,L,0,500,2024-01-01
          b,L,0,500,2024-01-02
          c,L,160,500,2024-01-03
          with a gap,L,0,500,2024-01-03
      - input: ref('int_assessments')
        format: csv
        rows: |
          run_id,from_m
          a,100
          b,100
          c,100
          with a gap,0
    expect:
      format: csv
      rows: |
        from_m,to_m,quantities,runs_alerted,runs_passed,runs_since,is_recurring
        100,151,"yq, unloading",2,2,0,true
        162,163,yq,1,3,1,false
