models:
  - name: fct_track_changes
    description: One row for each lasting step in vibration, at most 300 m long. Gradual wear is none.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, direction, from_m, changed_on]}}
    columns:
      - {name: line_id, data_type: varchar, description: The line.}
      - {name: direction, data_type: varchar, description: "up, with rising chainage, or down."}
      - {name: from_m, data_type: double, description: Its start (m).}
      - name: changed_on
        data_type: date
        description: The day of logged work between the two passes, or else their middle.
      - {name: to_m, data_type: double, description: Its end (m).}
      - {name: change, data_type: varchar, description: worse or better.}
      - name: has_work_record
        data_type: boolean
        description: True if work is logged for that place and direction within 21 days.
      - {name: ratio, data_type: double, description: "RMS after, over RMS before (ratio)."}
      - {name: axis, data_type: varchar, description: "vertical or lateral, whichever shows it more surely."}
      - {name: last_before_date, data_type: date, description: The last pass before it.}
      - {name: first_after_date, data_type: date, description: The first pass after it.}
