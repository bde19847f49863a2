models:
  - name: int_event_days
    description: One row for each vehicle, local day and file.
    data_tests:
      - primary_key: {arguments: {columns: [vehicle_id, recorded_on, file_number]}}
