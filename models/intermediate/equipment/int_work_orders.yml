models:
  - name: int_work_orders
    description: One row for each work order opened by the as-of day, as it then stood.
    data_tests:
      - primary_key: {arguments: {columns: [train_id, opened_at_utc, fault_type]}}
