models:
  - name: fct_maintenance_needs
    description: One row for each section, direction and type of work.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, direction, from_m, work_type]}}
    columns:
      - {name: line_id, data_type: varchar, description: The line.}
      - {name: direction, data_type: varchar, description: "up, with rising chainage, or down."}
      - {name: from_m, data_type: double, description: The section's start (m).}
      - {name: work_type, data_type: varchar, description: Each type in the work log.}
      - {name: to_m, data_type: double, description: The section's end (m).}
      - {name: as_of_date, data_type: date, description: The last day that it knows of.}
      - name: probability
        data_type: double
        description: The calibrated chance that such work is due within 60 days (0 to 1). Null if it is unknown.
      - name: reasons
        data_type: varchar
        description: The section's condition in words, or why the need is unknown.
      - {name: model_id, data_type: varchar, description: "The model, as in ops.fct_model_runs."}
