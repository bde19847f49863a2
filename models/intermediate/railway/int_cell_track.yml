models:
  - name: int_cell_track
    description: One row for each cell of line and direction that vibration covers, with its worst condition and need.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, direction, cell]}}
