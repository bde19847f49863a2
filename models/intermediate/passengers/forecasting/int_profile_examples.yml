models:
  - name: int_profile_examples
    description: >-
      One row for each passenger that a task needs at a cut-off, with their habits and their circle's.
    data_tests:
      - primary_key:
          arguments: {columns: [task, role, cut_off_date, passenger_key]}
          config: {where: passenger_key % 16 = 0}
