models:
  - name: int_passenger_totals
    description: One row for each passenger with a chain, with its counts of trips.
    data_tests:
      - primary_key: {arguments: {columns: [passenger_key]}}
