models:
  - name: int_lapse_risks
    description: >-
      One row for each recently active passenger, with their risk, its reasons and their usual spend.
    data_tests:
      - primary_key:
          arguments: {columns: [passenger_key]}
          config: {where: passenger_key % 16 = 0}
