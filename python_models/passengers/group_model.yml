models:
  - name: group_model
    description: >-
      One row, naming the group model that serves, after training one if that was due or asked for.
    data_tests:
      - primary_key: {arguments: {columns: [task]}}
