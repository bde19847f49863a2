models:
  - name: int_section_marks
    description: One row for each time that a train crosses a section's end in its direction, or stands at it.
    data_tests:
      - primary_key: {arguments: {columns: [vehicle_id, section_id, is_entry, event_number, stands]}}
