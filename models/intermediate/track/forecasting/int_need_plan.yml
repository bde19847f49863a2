models:
  - name: int_need_plan
    description: >-
      One row: whether a model can serve, and what stops forecasts, if anything.
    data_tests:
      - at_most_one_row
