models:
  - name: fct_line_health
    description: >-
      One row for each 100 m of line and direction, with its condition, safety margin, harsh braking and due work.
      Null means not known, and never healthy.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, direction, from_m]}}
    columns:
      - {name: line_id, data_type: varchar, description: The line.}
      - {name: direction, data_type: varchar, description: up (chainage rising) or down.}
      - {name: from_m, data_type: double, description: Its lower chainage. Its length is safety.assessment_m (m).}
      - {name: to_m, data_type: double, description: Its upper chainage (m).}
      - {name: section_id, data_type: varchar, description: The driving section that it lies in.}
      - {name: track_status, data_type: varchar, description: The worst within it in track.fct_section_outlook.}
      - {name: vertical_mps2, data_type: double, description: The highest corrected vibration within it (m/s2).}
      - name: vibration_share_of_limit
        data_type: double
        description: That over the level that calls for work (ratio).
      - {name: crossing_date, data_type: date, description: When the first of it is expected to reach that level.}
      - name: safety_status
        data_type: varchar
        description: The worst of any measure on the newest day of runs, as in safety.fct_safety_sections.
      - name: safety_margin
        data_type: double
        description: What the worst peak left of its limit; negative if over (ratio).
      - {name: safety_run_on, data_type: date, description: That day.}
      - {name: runs, data_type: bigint, description: Its driving section's runs in the last 90 days.}
      - {name: harsh_brakings, data_type: bigint, description: Those runs' harsh brakings that began here.}
      - {name: harsh_brakings_per_100_runs, data_type: double, description: Their rate (for each 100 runs).}
      - {name: due_work_type, data_type: varchar, description: The work that is likeliest to be due.}
      - name: due_work_probability
        data_type: double
        description: The highest chance within it that this is due within 60 days (0 to 1).
      - {name: is_work_planned, data_type: boolean, description: True if track.fct_work_plan has a site here.}
