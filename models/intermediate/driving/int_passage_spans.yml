models:
  - name: int_passage_spans
    description: One row for each span of each passage.
    data_tests:
      - primary_key: {arguments: {columns: [run_key, event_number]}}
