models:
  - name: driver_keys
    description: >-
      One row for each driver, with their real id and their key. It stays in the build database and is never
      published.
    data_tests:
      - primary_key: {arguments: {columns: [driver_key]}}
