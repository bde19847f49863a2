models:
  - name: int_slices
    description: One row for each hundredth of a second of each pass and sensor, with its mean squared acceleration.
    data_tests:
      - primary_key: {arguments: {columns: [history_hash, sensor_id, second, fraction]}, config: {where: "second % 64 = 0"}}
