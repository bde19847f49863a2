models:
  - name: fct_lapse_risks
    description: >-
      One row for each passenger with a trip in the last 180 days. Empty without a model; ops.fct_model_status
      says why.
    data_tests:
      - primary_key: {arguments: {columns: [passenger_key]}}
    columns:
      - {name: passenger_key, data_type: varchar, description: "{{ doc('passenger_key') }}"}
      - {name: as_of_date, data_type: date, description: The last day that the forecast knows of.}
      - name: lapse_probability
        data_type: double
        description: The calibrated chance of no rail trip in the next 90 days (0 to 1).
      - name: value_at_risk
        data_type: decimal(38, 4)
        description: That chance times their usual spend in 90 days (the fares' currency). Null without fares.
      - {name: reasons, data_type: varchar, description: "The one or two facts that weigh most, in plain words."}
      - {name: model_id, data_type: varchar, description: "The model, as in ops.fct_model_runs."}
