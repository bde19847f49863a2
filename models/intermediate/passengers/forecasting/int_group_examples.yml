models:
  - name: int_group_examples
    description: >-
      One row for each passenger and segment at each cut-off. The label is the next period's group, from 0
      (low) to 3; past rows whose segment did not recur are left out.
    data_tests:
      - primary_key: {arguments: {columns: [role, cut_off_date, passenger_key, origin_city, destination_city]}}
