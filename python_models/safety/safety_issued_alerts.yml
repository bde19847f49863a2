models:
  - name: safety_issued_alerts
    description: One row for each alert, as the registry keeps it for the day.
    data_tests:
      - primary_key: {arguments: {columns: [run_id, measure, from_m]}}
