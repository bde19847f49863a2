models:
  - name: int_section_passes
    description: One row for each section of each leg.
    data_tests:
      - primary_key: {arguments: {columns: [history_hash, section]}}
