models:
  - name: line_marks
    description: One row for each section of each line, with the coordinates of its ends.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, from_m]}}
