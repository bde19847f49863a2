models:
  - name: int_vehicle_actions
    description: One row for each thing to do to a vehicle.
    data_tests:
      - primary_key: {arguments: {columns: [kind, task, vehicle_id]}}
