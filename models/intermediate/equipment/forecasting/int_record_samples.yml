models:
  - name: int_record_samples
    description: >-
      One row for each cleaned record that the paper's method sees: a few instants a day, and nearly all faults. Each
      stands for `stride` records.
    data_tests:
      - primary_key: {arguments: {columns: [record_id]}, config: {where: "fault_type is not null"}}
