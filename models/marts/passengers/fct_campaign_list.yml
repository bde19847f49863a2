models:
  - name: fct_campaign_list
    description: One row for each of the consenting passengers with the most value at risk.
    data_tests:
      - primary_key: {arguments: {columns: [passenger_key]}}
    columns:
      - {name: passenger_key, data_type: varchar, description: "{{ doc('passenger_key') }}"}
      - {name: priority, data_type: bigint, description: 1 has the most value at risk.}
      - {name: as_of_date, data_type: date, description: The last day that the forecast knows of.}
      - name: lapse_probability
        data_type: double
        description: The calibrated chance of no rail trip in the next 90 days (0 to 1).
      - name: value_at_risk
        data_type: decimal(38, 4)
        description: That chance times their usual spend in 90 days (the fares' currency). Null without fares.
      - {name: is_hold_out, data_type: boolean, description: "True for the control group, who must not be contacted."}
      - {name: reasons, data_type: varchar, description: "The one or two facts that weigh most, in plain words."}
      - {name: model_id, data_type: varchar, description: "The model, as in ops.fct_model_runs."}

unit_tests:
  - name: only_explicit_consent_counts_and_value_decides
    model: fct_campaign_list
    given:
      - input: ref('int_lapse_risks')
        format: csv
        rows: |
          passenger_key,lapse_probability,usual_spend
          1,0.9,10
          2,0.5,100
          3,0.9,999
          4,0.9,999
          5,0.9,999
          6,0.99,
      - input: ref('stg_passengers')
        format: csv
        rows: |
          passenger_key,has_marketing_consent
          1,true
          2,true
          3,false
          4,
          6,true
      - input: ref('stg_settings')
        rows: [{seed: 0, hold_out_share: 0, campaign_size: 2}]
    expect:
      format: csv
      rows: |
        passenger_key,priority,value_at_risk,is_hold_out
        P2,1,50,false
        P1,2,9,false
