models:
  - name: stg_run_labels
    description: One row for each landed label, in lower case.
    data_tests:
      - primary_key: {arguments: {columns: [file_number, row_number]}}
