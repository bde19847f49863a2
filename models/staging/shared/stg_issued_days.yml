models:
  - name: stg_issued_days
    description: One row for each day that a daily task has issued scores for.
    data_tests:
      - primary_key: {arguments: {columns: [task, cut_off_date]}}
