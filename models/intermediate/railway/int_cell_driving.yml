models:
  - name: int_cell_driving
    description: >-
      One row for each cell of line and direction within a driving section, with its recent harsh braking. Where
      sections overlap, the one with the most runs counts.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, direction, cell]}}
