models:
  - name: int_gps_fixes
    description: One row for each event that has only coordinates, numbered by its unbroken spell of recording.
    data_tests:
      - primary_key: {arguments: {columns: [file_number, row_number]}}
