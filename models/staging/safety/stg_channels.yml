models:
  - name: stg_channels
    description: One row for each acc_* channel that has landed.
    data_tests:
      - primary_key: {arguments: {columns: [signal_key]}}
