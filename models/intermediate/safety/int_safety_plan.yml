models:
  - name: int_safety_plan
    description: One row, saying what there is to learn from.
    data_tests:
      - at_most_one_row
