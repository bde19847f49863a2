models:
  - name: fct_fault_risks
    description: One row for each train, fault type and day since training. Past days stay as they were issued.
    data_tests:
      - primary_key: {arguments: {columns: [train_id, fault_type, as_of_date]}}
    columns:
      - {name: train_id, data_type: varchar, description: The train.}
      - {name: fault_type, data_type: varchar, description: "The fault type, as the logs name it."}
      - {name: as_of_date, data_type: date, description: The last day that the risk knows of.}
      - name: probability
        data_type: double
        description: The calibrated chance of a new episode in the next 7 days (0 to 1). Null if it is unknown.
      - name: reasons
        data_type: varchar
        description: The signals or facts that weigh most, or why the risk is unknown.
      - {name: model_id, data_type: varchar, description: "The model, as in ops.fct_model_runs."}
