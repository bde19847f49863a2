models:
  - name: int_limits
    description: One row for each profile and measure, with formulas worked out and the settings applied.
    data_tests:
      - primary_key: {arguments: {columns: [profile, measure]}}
