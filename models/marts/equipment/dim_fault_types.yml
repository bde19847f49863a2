models:
  - name: dim_fault_types
    description: One row for each fault type in the logs, and for each of the paper's eight.
    data_tests:
      - primary_key: {arguments: {columns: [fault_type]}}
    columns:
      - {name: fault_type, data_type: varchar, description: "The fault type, as the logs name it."}
      - name: description
        data_type: varchar
        description: What fails. Null for a type that is not one of the paper's.
      - {name: episodes, data_type: bigint, description: Its episodes so far.}
