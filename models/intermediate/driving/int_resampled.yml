models:
  - name: int_resampled
    description: >-
      One row for each run and 120th of its section: speed, time, notch and signal at the step's end, and the use of
      the handle along it. Notch and signal are never interpolated.
    data_tests:
      - primary_key: {arguments: {columns: [run_key, point]}}
