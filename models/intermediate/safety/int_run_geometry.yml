models:
  - name: int_run_geometry
    description: One row for each run and each geometry sample under or near it.
    data_tests:
      - primary_key: {arguments: {columns: [run_id, chainage_m]}}
