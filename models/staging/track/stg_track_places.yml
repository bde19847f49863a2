models:
  - name: stg_track_places
    description: One row for each named point and line, as last landed.
    data_tests:
      - primary_key: {arguments: {columns: [name, line_id]}}
