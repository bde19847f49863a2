models:
  - name: int_fault_rows
    description: One row for each instant at which a cab and channel logged a fault type.
    data_tests:
      - primary_key: {arguments: {columns: [train_id, fault_type, cab, channel, recorded_at_utc]}}
