models:
  - name: int_track_files
    description: One row for each loaded file of fixes or samples.
    data_tests:
      - primary_key: {arguments: {columns: [file_number]}}
