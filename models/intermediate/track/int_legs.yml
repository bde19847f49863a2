models:
  - name: int_legs
    description: >-
      One row for each sensor on each usable stretch: the unit in which vibration is aligned and binned.
    data_tests:
      - primary_key: {arguments: {columns: [leg_key]}}
