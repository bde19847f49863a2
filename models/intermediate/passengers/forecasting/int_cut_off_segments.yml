models:
  - name: int_cut_off_segments
    description: One row for each passenger and segment in their chain as it stood at each cut-off.
    data_tests:
      - primary_key:
          arguments: {columns: [cut_off_date, passenger_key, origin_city, destination_city]}
          config: {where: passenger_key % 16 = 0}
