models:
  - name: int_drifted_stops
    description: >-
      One row for each stop that is off a section's end by about as much as the stop before or after, so that the
      odometer has drifted.
    data_tests:
      - primary_key: {arguments: {columns: [vehicle_id, first_event]}}
