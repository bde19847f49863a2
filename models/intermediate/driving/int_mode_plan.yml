models:
  - name: int_mode_plan
    description: One row, with what stands in the way of finding modes, if anything.
    data_tests:
      - at_most_one_row
