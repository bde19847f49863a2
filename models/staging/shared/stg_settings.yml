models:
  - name: stg_settings
    description: One row, of the workspace's settings. docs/settings.md describes them.
    data_tests:
      - at_most_one_row
