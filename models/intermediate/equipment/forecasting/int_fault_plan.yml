models:
  - name: int_fault_plan
    description: >-
      One row: since when a model could serve, and what stops forecasts, if anything.
    data_tests:
      - at_most_one_row
