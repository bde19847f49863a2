models:
  - name: int_trains
    description: One row for each train in the logs or the work orders.
    data_tests:
      - primary_key: {arguments: {columns: [train_id]}}
