models:
  - name: stg_track_geometry
    description: One row for each sample of each survey. A survey without a date has the day that it landed.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, measured_on, chainage_m]}}
