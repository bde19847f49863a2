models:
  - name: mode_model
    description: One row, saying which model assigns driving modes. It trains one if there is none.
    data_tests:
      - primary_key: {arguments: {columns: [task]}}
