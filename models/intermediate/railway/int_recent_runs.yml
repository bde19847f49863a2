models:
  - name: int_recent_runs
    description: One row for each section run of the review period, with its counts of events.
    data_tests:
      - primary_key: {arguments: {columns: [vehicle_id, section_id, started_at_utc]}}
