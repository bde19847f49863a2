models:
  - name: int_passages
    description: One row for each time that a vehicle went from a section's start to its end, possible or not.
    data_tests:
      - primary_key: {arguments: {columns: [run_key]}}
