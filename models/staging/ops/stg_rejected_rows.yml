models:
  - name: stg_rejected_rows
    description: One row for each rejected row, with its first problem.
    data_tests:
      - primary_key: {arguments: {columns: [file_number, part, line_number]}}
