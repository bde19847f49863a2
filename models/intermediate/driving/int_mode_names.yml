models:
  - name: int_mode_names
    description: One row for each mode, named after the traits in which it differs most from its section's runs.
    data_tests:
      - primary_key: {arguments: {columns: [mode_id]}}
