models:
  - name: int_assessments
    description: One row for each run, measure and section, with the spread of the sliding mean.
    data_tests:
      - primary_key: {arguments: {columns: [run_id, measure, from_m]}}
