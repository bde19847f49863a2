models:
  - name: int_signals
    description: One row for each signal, with its kind and its check.
    data_tests:
      - primary_key: {arguments: {columns: [signal_key]}}
