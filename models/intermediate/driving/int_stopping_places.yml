models:
  - name: int_stopping_places
    description: One row for each place where a third of the passing trains stop, on lines without given sections.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, chainage_m]}}
