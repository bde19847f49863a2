models:
  - name: dim_line_sections
    description: One row for each section, with its running times.
    data_tests:
      - primary_key: {arguments: {columns: [section_id]}}
    columns:
      - name: section_id
        data_type: varchar
        description: The section. One that comes from stops is named after its line and km.
      - {name: line_id, data_type: varchar, description: Its line.}
      - {name: from_m, data_type: double, description: The chainage where trains enter (m).}
      - {name: to_m, data_type: double, description: Where they leave (m).}
      - {name: is_from_stops, data_type: boolean, description: True if it was found from where trains stop.}
      - {name: speed_limit_mps, data_type: double, description: Its limit (m/s).}
      - {name: scheduled_seconds, data_type: double, description: The timetable's running time (s).}
      - {name: runs, data_type: bigint, description: Its runs.}
      - {name: running_seconds_p10, data_type: double, description: The running time that a tenth of them beat (s).}
      - {name: running_seconds_p50, data_type: double, description: Their median (s).}
      - {name: running_seconds_p90, data_type: double, description: The time that nine tenths beat (s).}
