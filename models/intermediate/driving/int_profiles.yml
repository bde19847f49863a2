models:
  - name: int_profiles
    description: One row for each run and point, with its phase and its traction energy.
    data_tests:
      - primary_key: {arguments: {columns: [run_key, point]}}
