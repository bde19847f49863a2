models:
  - name: int_safety_period
    description: >-
      One row, with the last day whose runs are used. If no run has a date, it is the day that the last one landed.
    data_tests:
      - at_most_one_row
