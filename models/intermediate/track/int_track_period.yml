models:
  - name: int_track_period
    description: One row, with the last day that counts.
    data_tests:
      - at_most_one_row
