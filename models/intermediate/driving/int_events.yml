models:
  - name: int_events
    description: >-
      One row for each vehicle and instant on a line. Of rows at one instant, the last to give a column counts.
    data_tests:
      - primary_key: {arguments: {columns: [vehicle_id, recorded_at_utc]}}
