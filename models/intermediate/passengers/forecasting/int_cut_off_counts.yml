models:
  - name: int_cut_off_counts
    description: >-
      One row for each passenger and segment at each cut-off, and in its outcome, with counts, index and
      group.
    data_tests:
      - primary_key:
          arguments: {columns: [cut_off_date, passenger_key, is_outcome, origin_city, destination_city]}
          config: {where: passenger_key % 16 = 0}
