models:
  - name: int_pass_sensors
    description: One row for each pass and sensor.
    data_tests:
      - primary_key: {arguments: {columns: [history_hash, sensor_id]}}
