models:
  - name: fault_scores
    description: >-
      One row for each known risk: this build's, and those that earlier ones issued.
    data_tests:
      - primary_key: {arguments: {columns: [train_id, fault_type, as_of_date]}}
