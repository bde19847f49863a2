models:
  - name: int_judged_passages
    description: One row for each passage, with the reason if it is impossible.
    data_tests:
      - primary_key: {arguments: {columns: [run_key]}}
