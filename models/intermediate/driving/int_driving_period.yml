models:
  - name: int_driving_period
    description: One row, with the last day and the last instant whose events are used.
    data_tests:
      - at_most_one_row
