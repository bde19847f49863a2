models:
  - name: lapse_model
    description: >-
      One row, naming the lapse model that serves, after training one if that was due or asked for.
    data_tests:
      - primary_key: {arguments: {columns: [task]}}
