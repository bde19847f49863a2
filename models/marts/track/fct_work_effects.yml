models:
  - name: fct_work_effects
    description: >-
      One row for each logged work and direction: what it gained, and for how long.
    data_tests:
      - primary_key: {arguments: {columns: [work_id, line_id, direction]}}
    columns:
      - {name: work_id, data_type: varchar, description: Stands for the logged row.}
      - {name: line_id, data_type: varchar, description: The line. Empty text if it is not known.}
      - name: direction
        data_type: varchar
        description: up or down, or both for work on both that no pass has measured.
      - {name: from_m, data_type: double, description: Its start (m).}
      - {name: to_m, data_type: double, description: Its end (m).}
      - {name: work_type, data_type: varchar, description: "tamping, surfacing, or the log's own words in lower case."}
      - {name: worked_on, data_type: date, description: Its day.}
      - name: outcome
        data_type: varchar
        description: holding, worn_off, redone, no_effect (under 10%), not_measured or not_placed.
      - {name: axis, data_type: varchar, description: "vertical or lateral, whichever gained more."}
      - {name: before_mps2, data_type: double, description: Corrected RMS in the 30 days before (m/s2).}
      - {name: after_mps2, data_type: double, description: The same in the 30 days after (m/s2).}
      - {name: improvement, data_type: double, description: The share by which it fell (ratio).}
      - name: held_days
        data_type: integer
        description: Until vibration was back where it had been or the work was redone, or so far if it is holding.
      - {name: location, data_type: varchar, description: "The log's text, if it has one."}
      - {name: problem, data_type: varchar, description: Why it was not placed.}
