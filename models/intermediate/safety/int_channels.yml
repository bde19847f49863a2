models:
  - name: int_channels
    description: >-
      One row for each channel, with the share of the samples with measures, and of those without, that have it.
    data_tests:
      - primary_key: {arguments: {columns: [channel]}}
