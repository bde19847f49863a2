models:
  - name: passenger_keys
    description: >-
      One row for each passenger or purchaser, with their real id and their key. It stays in the build
      database and is never published. Its key test would show two people who share a key.
    data_tests:
      - primary_key: {arguments: {columns: [passenger_key]}}
