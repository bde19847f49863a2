models:
  - name: fct_vehicle_rides
    description: >-
      One row for each vehicle and axis: its vibration against other vehicles' on the same track, at the same speed,
      within 30 days, over the last 90. A sensor's gain or mounting counts as the vehicle's.
    data_tests:
      - primary_key: {arguments: {columns: [vehicle_id, axis]}}
    columns:
      - {name: vehicle_id, data_type: varchar, description: The vehicle.}
      - {name: axis, data_type: varchar, description: vertical or lateral.}
      - {name: passes, data_type: bigint, description: Its passes that could be compared.}
      - {name: ride_ratio, data_type: double, description: Its RMS acceleration over its peers' (ratio).}
      - {name: ride_ratio_low, data_type: double, description: Two standard errors below that (ratio).}
      - {name: ride_ratio_high, data_type: double, description: Two standard errors above (ratio).}
      - name: is_rougher
        data_type: boolean
        description: True if the ratio is at least 1.25, and surely above 1. Null with under three passes.
