models:
  - name: stg_recorder_events
    description: One row for each landed event, before repeats are merged.
    data_tests:
      - primary_key: {arguments: {columns: [file_number, row_number]}}
