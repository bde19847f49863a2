models:
  - name: int_section_readings
    description: One row for each usable reading of a section by a leg. Levels are logarithms of RMS acceleration.
    data_tests:
      - primary_key: {arguments: {columns: [history_hash, section]}}
