models:
  - name: stg_issues
    description: >-
      One row for each task and month in which it issued scores, with the first day that it did.
    data_tests:
      - primary_key: {arguments: {columns: [task, cut_off_date]}}
