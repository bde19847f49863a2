models:
  - name: section_days
    description: >-
      One row for each section, direction and day with a reading: the logarithm of its RMS, corrected for speed and
      vehicle.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, direction, section, measured_on]}}
