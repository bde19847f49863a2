models:
  - name: int_repeats
    description: >-
      One row for each landed row whose instant another row holds. It is displaced if their values differ.
    data_tests:
      - primary_key: {arguments: {columns: [file_number, row_number]}}
