models:
  - name: stg_utc_offsets
    description: One row for each day in UTC, with the workspace's offset and any change of it that day.
    data_tests:
      - primary_key: {arguments: {columns: [utc_date]}}
