models:
  - name: int_driving_events
    description: One row for each overspeed, harsh braking and re-acceleration on approach.
    data_tests:
      - primary_key: {arguments: {columns: [run_key, event, seconds]}}
