models:
  - name: int_run_groups
    description: One row for each section and stop pattern. Modes are found within each.
    data_tests:
      - primary_key: {arguments: {columns: [section_id, stop_pattern]}}
