models:
  - name: int_measured_pieces
    description: One row for each 2 km of a run that has measures, in a seeded order. Training takes the first ones.
    data_tests:
      - primary_key: {arguments: {columns: [run_id, piece]}}
