models:
  - name: int_signal_days
    description: One row for each cab, day and signal, with statistics of its valid values outside faults.
    data_tests:
      - primary_key: {arguments: {columns: [history_hash, cab, signal_key]}}
