models:
  - name: int_circle_totals
    description: One row for each passenger with a circle at each cut-off, with its size and trips.
    data_tests:
      - primary_key: {arguments: {columns: [cut_off_date, passenger_key]}}
