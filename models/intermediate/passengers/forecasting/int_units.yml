models:
  - name: int_units
    description: >-
      One row for each passenger with a valid ticket, with their place in a seeded random order.
    data_tests:
      - primary_key: {arguments: {columns: [passenger_key]}}
