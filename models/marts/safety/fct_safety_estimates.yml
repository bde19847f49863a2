models:
  - name: fct_safety_estimates
    description: >-
      One row for each sample and each measure that was measured or learned. Advisory: no substitute for certified
      measurement.
    data_tests:
      - primary_key: {arguments: {columns: [run_id, chainage_m, measure]}}
    columns:
      - {name: run_id, data_type: varchar, description: The run.}
      - {name: chainage_m, data_type: double, description: "Where the sample was taken, in metres (m)."}
      - name: measure
        data_type: varchar
        description: yq_left, yq_right, unloading_left or unloading_right, which are ratios, or lateral_force_kn.
      - name: measured
        data_type: double
        description: As recorded, or derived from wheel forces (ratio, or kN for a force). It is never an input.
      - name: estimate
        data_type: double
        description: >-
          Signed and unsmoothed, from the run so far and the geometry (ratio, or kN for a force). Null if there is no
          model.
      - name: lower_bound
        data_type: double
        description: The lower end of its 95% interval (ratio, or kN for a force).
      - {name: upper_bound, data_type: double, description: "The upper end (ratio, or kN for a force)."}
      - name: is_out_of_range
        data_type: boolean
        description: True if the input is unlike the training's. The estimate is then no evidence of safety.
      - name: out_of_range_reason
        data_type: varchar
        description: speed, amplitude, dead channel, unfamiliar motion or other sampling.
      - name: uses_geometry
        data_type: boolean
        description: False without a survey, or where it disagrees with the accelerations.
      - {name: model_id, data_type: varchar, description: The model that served. Null if there is none.}
