models:
  - name: int_fills
    description: One row for each cab and day with repairs, with a column for what fills each signal.
    data_tests:
      - primary_key: {arguments: {columns: [history_hash, cab]}}
