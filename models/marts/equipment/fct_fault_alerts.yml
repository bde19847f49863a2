models:
  - name: fct_fault_alerts
    description: One row for each train to pull in, on each day. A train is not listed again while its alert stands.
    data_tests:
      - primary_key: {arguments: {columns: [as_of_date, train_id]}}
    columns:
      - {name: as_of_date, data_type: date, description: The day of the list.}
      - {name: train_id, data_type: varchar, description: The train.}
      - {name: priority, data_type: integer, description: "Its place in that day's list, from 1."}
      - name: probability
        data_type: double
        description: The chance of a new episode of any type in the next 7 days (0 to 1).
      - {name: fault_type, data_type: varchar, description: The likeliest type.}
      - {name: reasons, data_type: varchar, description: What to look at.}
      - {name: is_newest, data_type: boolean, description: True for tonight's list.}
      - {name: model_id, data_type: varchar, description: "The model, as in ops.fct_model_runs."}
