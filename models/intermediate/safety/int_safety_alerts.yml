models:
  - name: int_safety_alerts
    description: >-
      One row for each stretch of a run in which a measure's sliding mean is over its limit, or a wheel lifts.
    data_tests:
      - primary_key: {arguments: {columns: [run_id, measure, from_m]}}
