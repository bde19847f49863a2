models:
  - name: int_spans
    description: One row for each event that is no outlier, with the way to the next. Times are seconds since 1970.
    data_tests:
      - primary_key: {arguments: {columns: [vehicle_id, event_number]}}
