models:
  - name: int_responses
    description: >-
      One row for each sample of each run, from the latest file that has it. Wheel forces fill in the measures.
    data_tests:
      - primary_key: {arguments: {columns: [run_id, chainage_m]}}
