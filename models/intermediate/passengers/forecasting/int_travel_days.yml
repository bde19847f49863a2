models:
  - name: int_travel_days
    description: One row for each passenger and local day with a valid ticket.
    data_tests:
      - primary_key:
          arguments: {columns: [passenger_key, travel_date]}
          config: {where: passenger_key % 16 = 0}
