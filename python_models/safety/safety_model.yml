models:
  - name: safety_model
    description: One row, saying which model serves safety estimates. It trains one if there is none.
    data_tests:
      - primary_key: {arguments: {columns: [task]}}
