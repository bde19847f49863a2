models:
  - name: int_periods
    description: One row for each domain that has records, with the days that they cover.
    data_tests:
      - primary_key: {arguments: {columns: [domain_name]}}
