models:
  - name: int_clean_events
    description: One row for each event that is no outlier, with the values in force and a speed.
    data_tests:
      - primary_key: {arguments: {columns: [vehicle_id, event_number]}}
