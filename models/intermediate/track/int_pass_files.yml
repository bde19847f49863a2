models:
  - name: int_pass_files
    description: One row for each file and pass in it.
    data_tests:
      - primary_key: {arguments: {columns: [file_number, pass_id]}}
