models:
  - name: stg_work_orders
    description: One row for each work order, as last landed. General work has an empty fault type.
    data_tests:
      - primary_key: {arguments: {columns: [train_id, opened_at_utc, fault_type]}}
