models:
  - name: int_cut_off_passengers
    description: >-
      One row for each person at each cut-off that needs them: everyone today, and the sample in the past.
    data_tests:
      - primary_key:
          arguments: {columns: [cut_off_date, passenger_key]}
          config: {where: passenger_key % 16 = 0}
