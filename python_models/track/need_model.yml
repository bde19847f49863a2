models:
  - name: need_model
    description: One row, saying which model serves maintenance needs. It trains one if there is none.
    data_tests:
      - primary_key: {arguments: {columns: [task]}}
