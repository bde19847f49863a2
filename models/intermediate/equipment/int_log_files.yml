models:
  - name: int_log_files
    description: One row for each loaded log file.
    data_tests:
      - primary_key: {arguments: {columns: [file_number]}}
