models:
  - name: int_surveys
    description: One row for each geometry survey.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, measured_on]}}
