models:
  - name: group_scores
    description: >-
      One row for each of today's group examples, with its probabilities and the themes of its reasons.
    data_tests:
      - primary_key: {arguments: {columns: [passenger_key, origin_city, destination_city]}}
