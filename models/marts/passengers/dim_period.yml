models:
  - name: dim_period
    description: One row, saying which days the passenger tables cover.
    data_tests:
      - at_most_one_row
    columns:
      - {name: first_date, data_type: date, description: The day of the first valid ticket.}
      - {name: as_of_date, data_type: date, description: The last day that counts.}
      - {name: records_used, data_type: bigint, description: Valid tickets up to that day.}
      - name: records_waiting
        data_type: bigint
        description: Valid tickets after it, such as advance bookings and mistyped years.
