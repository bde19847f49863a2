models:
  - name: int_vibration_limit
    description: One row, with the corrected vertical RMS that calls for work.
    data_tests:
      - at_most_one_row
