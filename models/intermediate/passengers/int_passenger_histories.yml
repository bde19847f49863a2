models:
  - name: int_passenger_histories
    description: >-
      One row for each passenger, with a hash that changes when any of their tickets, those tickets' cities,
      the settings or the code do. Incremental models rebuild the passengers whose hash is new.
    data_tests:
      - primary_key: {arguments: {columns: [passenger_key]}}
