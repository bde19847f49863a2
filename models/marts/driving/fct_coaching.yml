models:
  - name: fct_coaching
    description: One row for each stretch in which a run differs from the most economical mode that keeps time.
    data_tests:
      - primary_key: {arguments: {columns: [vehicle_id, section_id, started_at_utc, from_m]}}
    columns:
      - {name: vehicle_id, data_type: varchar, description: The train.}
      - {name: section_id, data_type: varchar, description: The section.}
      - {name: started_at, data_type: timestamp, description: "When the run began, in local time."}
      - {name: started_at_utc, data_type: timestamp, description: The same in UTC.}
      - {name: from_m, data_type: double, description: The chainage where the stretch begins (m).}
      - {name: to_m, data_type: double, description: Where it ends (m).}
      - {name: difference, data_type: varchar, description: "slower, faster, or power instead of coasting."}
      - name: extra_seconds
        data_type: double
        description: The time that it took here, less the recommended mode's (s).
      - {name: extra_kwh_a_kt, data_type: double, description: "The same for traction work (kWh for each 1,000 t)."}
      - {name: extra_kwh, data_type: double, description: That work for this train (kWh).}
      - name: is_explained_by_signal
        data_type: boolean
        description: True if an unusual aspect came in it or just before. Null without signals.
      - {name: driver_key, data_type: varchar, description: The driver's pseudonym.}
      - {name: recommended_mode_id, data_type: varchar, description: The mode that it is compared with.}
      - {name: model_id, data_type: varchar, description: The model that assigned modes. Null if there is none.}
