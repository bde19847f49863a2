models:
  - name: int_coaching
    description: One row for each stretch in which a run differs from the recommended mode.
    data_tests:
      - primary_key: {arguments: {columns: [run_key, first_point]}}
