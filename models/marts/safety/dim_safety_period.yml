models:
  - name: dim_safety_period
    description: One row, with the period that the safety tables cover.
    data_tests:
      - at_most_one_row
    columns:
      - {name: first_date, data_type: date, description: The day of the first run.}
      - {name: as_of_date, data_type: date, description: The last day whose runs are used.}
      - {name: records_used, data_type: bigint, description: The samples up to then.}
      - {name: records_waiting, data_type: bigint, description: The samples of later runs.}
      - {name: remarks, data_type: varchar, description: What needs attention.}
