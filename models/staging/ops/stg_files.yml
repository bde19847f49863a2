models:
  - name: stg_files
    description: One row for each file that was offered.
    data_tests:
      - primary_key: {arguments: {columns: [file_number]}}
