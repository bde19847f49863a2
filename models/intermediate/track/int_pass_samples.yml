models:
  - name: int_pass_samples
    description: >-
      One row for each pass with samples: the unit in which they are sliced.
    data_tests:
      - primary_key: {arguments: {columns: [pass_id]}}
