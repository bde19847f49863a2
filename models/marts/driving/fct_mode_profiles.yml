models:
  - name: fct_mode_profiles
    description: One row for each mode and each of 120 equal steps, over its runs that had clear signals.
    data_tests:
      - primary_key: {arguments: {columns: [mode_id, point]}}
    columns:
      - {name: mode_id, data_type: varchar, description: The mode.}
      - {name: section_id, data_type: varchar, description: Its section.}
      - {name: point, data_type: integer, description: "The step, from 1."}
      - {name: chainage_m, data_type: double, description: Where the step ends (m).}
      - {name: speed_mps_p10, data_type: double, description: The speed that a tenth of its runs are below (m/s).}
      - {name: speed_mps_p50, data_type: double, description: Their median speed (m/s).}
      - {name: speed_mps_p90, data_type: double, description: The speed that nine tenths are below (m/s).}
      - {name: notch, data_type: double, description: Their mean notch (notches).}
      - {name: phase, data_type: varchar, description: "accelerating, cruising, coasting or braking."}
      - {name: model_id, data_type: varchar, description: The model that assigned modes. Null if there is none.}
