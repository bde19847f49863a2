models:
  - name: fct_run_samples
    description: One row for each sample of each run, with its measures and the surveyed geometry under it.
    data_tests:
      - primary_key: {arguments: {columns: [run_id, chainage_m]}}
    columns:
      - {name: run_id, data_type: varchar, description: The run.}
      - {name: chainage_m, data_type: double, description: "Where the sample was taken, in metres (m)."}
      - {name: speed_mps, data_type: double, description: The speed (m/s).}
      - {name: yq_left, data_type: double, description: "Y/Q at the left wheel, as recorded or derived (ratio)."}
      - {name: yq_right, data_type: double, description: The same at the right wheel (ratio).}
      - name: unloading_left
        data_type: double
        description: The share of its static load that the left wheel has lost (ratio).
      - {name: unloading_right, data_type: double, description: The same for the right wheel (ratio).}
      - {name: lateral_force_kn, data_type: double, description: The wheelset's net lateral force (kN).}
      - name: surveyed_on
        data_type: date
        description: The day of the survey that applies. Null if there is none, or it has no date.
      - {name: level_mm, data_type: double, description: Longitudinal level there (mm).}
      - {name: alignment_mm, data_type: double, description: Alignment (mm).}
      - {name: cross_level_mm, data_type: double, description: Cross level (mm).}
      - {name: gauge_mm, data_type: double, description: "Gauge, or its deviation, as surveyed (mm)."}
      - {name: curvature_per_km, data_type: double, description: Curvature (1/km).}
      - {name: cant_mm, data_type: double, description: Cant (mm).}
