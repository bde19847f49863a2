models:
  - name: int_passes
    description: One row for each pass, with hashes of what its matching and its samples depend on.
    data_tests:
      - primary_key: {arguments: {columns: [pass_id]}}
