models:
  - name: run_modes
    description: One row for each run of a section that has modes, with its mode unless it is unusual.
    data_tests:
      - primary_key: {arguments: {columns: [run_key]}}
