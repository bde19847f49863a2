models:
  - name: int_code_days
    description: One row for each cab, day, signal and each of its 16 most common codes.
    data_tests:
      - primary_key: {arguments: {columns: [history_hash, cab, signal_key, code]}}
