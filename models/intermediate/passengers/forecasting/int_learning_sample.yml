models:
  - name: int_learning_sample
    description: >-
      One row for each passenger sampled for training or review, and each person within two hops of one. Empty
      in a build that only scores.
    data_tests:
      - primary_key: {arguments: {columns: [passenger_key]}}
