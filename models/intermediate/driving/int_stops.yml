models:
  - name: int_stops
    description: One row for each time that a train stands.
    data_tests:
      - primary_key: {arguments: {columns: [vehicle_id, first_event]}}
