models:
  - name: stg_champions
    description: One row for each task and data cut-off of a model that could serve.
    data_tests:
      - primary_key: {arguments: {columns: [task, cut_off_date]}}
