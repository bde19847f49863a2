models:
  - name: lapse_scores
    description: >-
      One row for each of today's lapse examples, with its probabilities and the themes of its reasons.
    data_tests:
      - primary_key: {arguments: {columns: [passenger_key]}}
