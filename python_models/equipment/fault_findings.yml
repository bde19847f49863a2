models:
  - name: fault_findings
    description: One row for each figure that the serving model's training found about a signal and a fault type.
    data_tests:
      - primary_key: {arguments: {columns: [method, fault_type, signal]}}
