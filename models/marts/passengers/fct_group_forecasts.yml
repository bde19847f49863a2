models:
  - name: fct_group_forecasts
    description: >-
      One row for each row of fct_segment_loyalty, with the group that the next 180 days' tickets alone will
      give, if the segment occurs in them. Empty without a model; ops.fct_model_status says why.
    data_tests:
      - primary_key: {arguments: {columns: [passenger_key, origin_city, destination_city]}}
    columns:
      - {name: passenger_key, data_type: varchar, description: "{{ doc('passenger_key') }}"}
      - {name: origin_city, data_type: varchar, description: "{{ doc('origin_city') }}"}
      - {name: destination_city, data_type: varchar, description: "{{ doc('destination_city') }}"}
      - {name: as_of_date, data_type: date, description: The last day that the forecast knows of.}
      - {name: current_group, data_type: varchar, description: The group of their whole history.}
      - name: predicted_group
        data_type: varchar
        description: Chosen to find rare groups too, so not always the likeliest.
      - {name: probability_low, data_type: double, description: The calibrated chance of the group low (0 to 1).}
      - name: probability_moderate
        data_type: double
        description: The calibrated chance of the group moderate (0 to 1).
      - {name: probability_high, data_type: double, description: The calibrated chance of the group high (0 to 1).}
      - name: probability_very_high
        data_type: double
        description: The calibrated chance of the group very_high (0 to 1).
      - {name: reasons, data_type: varchar, description: "The one or two facts that weigh most, in plain words."}
      - {name: model_id, data_type: varchar, description: "The model, as in ops.fct_model_runs."}
