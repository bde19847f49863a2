models:
  - name: stg_signals
    description: One row for each signal in any landed log.
    data_tests:
      - primary_key: {arguments: {columns: [signal_key]}}
