models:
  - name: int_section_runs
    description: One row for each run.
    data_tests:
      - primary_key: {arguments: {columns: [run_key]}}
