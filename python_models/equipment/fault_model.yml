models:
  - name: fault_model
    description: One row, saying which model serves fault risks. It trains one if there is none.
    data_tests:
      - primary_key: {arguments: {columns: [task]}}
