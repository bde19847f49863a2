models:
  - name: aligned_surveys
    description: One row for each sample of each survey, at the first survey's chainage, with its 3-25 m band.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, measured_on, recorded_chainage_m]}}
