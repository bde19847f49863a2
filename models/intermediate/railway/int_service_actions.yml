models:
  - name: int_service_actions
    description: One row for each thing to do about the timetable, driving or sales.
    data_tests:
      - primary_key: {arguments: {columns: [kind, task, subject]}}
