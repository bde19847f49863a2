models:
  - name: fct_signal_importance
    description: One row for each method, fault type and signal that the method uses.
    data_tests:
      - primary_key: {arguments: {columns: [method, fault_type, signal]}}
    columns:
      - name: method
        data_type: varchar
        description: cgan_xgboost, which detects a fault as it happens, or railhouse, which forecasts it.
      - {name: fault_type, data_type: varchar, description: "The fault type, as the logs name it."}
      - {name: signal, data_type: varchar, description: The signal's column.}
      - name: importance
        data_type: double
        description: Its share of the signals' weight in that type's model (0 to 1).
      - {name: importance_rank, data_type: integer, description: "Its place, from 1."}
      - name: cumulative_importance
        data_type: double
        description: The share of this signal and those before it (0 to 1).
      - {name: model_id, data_type: varchar, description: "The training, as in ops.fct_model_runs."}
      - {name: is_selected, data_type: boolean, description: True for the signals that it takes to reach 80%.}

unit_tests:
  - name: the_signal_that_crosses_the_cut_is_in
    model: fct_signal_importance
    given:
      - input: ref('stg_settings')
        rows: [{importance_share: 0.8}]
      - input: ref('fault_findings')
        format: csv
        rows: |
          signal,importance
          a,0.5
          b,0.375
          c,0.125
    expect:
      format: csv
      rows: |
        signal,is_selected
        a,true
        b,true
        c,false
