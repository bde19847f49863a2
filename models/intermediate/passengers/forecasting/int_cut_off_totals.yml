models:
  - name: int_cut_off_totals
    description: One row for each passenger with a chain at each cut-off, with its counts of trips.
    data_tests:
      - primary_key: {arguments: {columns: [cut_off_date, passenger_key]}}
