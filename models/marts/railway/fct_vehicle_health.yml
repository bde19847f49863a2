models:
  - name: fct_vehicle_health
    description: >-
      One row for each vehicle, with its fault risk, its ride against its peers', and how it has been driven in the
      last 90 days. Null means not known, and never healthy.
    data_tests:
      - primary_key: {arguments: {columns: [vehicle_id]}}
    columns:
      - {name: vehicle_id, data_type: varchar, description: The vehicle.}
      - {name: last_seen_date, data_type: date, description: The day of its newest record in any domain.}
      - name: likeliest_fault_type
        data_type: varchar
        description: The fault with the highest risk on the newest day.
      - {name: fault_probability, data_type: double, description: The chance of that fault in the next 7 days (0 to 1).}
      - {name: fault_reasons, data_type: varchar, description: What that rests on.}
      - {name: fault_episodes, data_type: bigint, description: Its recent fault episodes of any type.}
      - {name: ride_axis, data_type: varchar, description: "The axis on which its ride is worst, vertical or lateral."}
      - {name: ride_ratio, data_type: double, description: Its vibration over that of others on the same track (ratio).}
      - {name: is_rougher_than_peers, data_type: boolean, description: As is_rougher in track.fct_vehicle_rides.}
      - {name: runs, data_type: bigint, description: Its recent section runs.}
      - name: harsh_brakings_per_100_runs
        data_type: double
        description: How often it braked harshly (for each 100 runs).
      - name: overspeeds_per_100_runs
        data_type: double
        description: How often it passed the speed limit, where one is given (for each 100 runs).
      - name: late_share
        data_type: double
        description: Its runs that took longer than the timetable allows (0 to 1).
      - name: energy_ratio
        data_type: double
        description: Its median traction work for each tonne, over that of all runs of the same sections (ratio).
      - {name: model_id, data_type: varchar, description: The model that gave the fault risk.}
