models:
  - name: dim_driving_period
    description: One row, with the period that the driving tables cover.
    data_tests:
      - at_most_one_row
    columns:
      - {name: first_date, data_type: date, description: The day of the first event.}
      - {name: as_of_date, data_type: date, description: The last day whose events are used.}
      - {name: records_used, data_type: bigint, description: The events up to then.}
      - {name: records_waiting, data_type: bigint, description: Later events.}
      - {name: remarks, data_type: varchar, description: What needs attention.}
