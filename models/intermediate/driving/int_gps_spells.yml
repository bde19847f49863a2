models:
  - name: int_gps_spells
    description: One row for each spell of GPS recording, with a hash of its fixes and the centrelines.
    data_tests:
      - primary_key: {arguments: {columns: [vehicle_id, spell]}}
