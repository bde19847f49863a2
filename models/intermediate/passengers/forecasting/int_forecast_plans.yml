models:
  - name: int_forecast_plans
    description: >-
      One row for each learned task: its horizon, whether a model can serve, and what stops it, if anything.
    data_tests:
      - primary_key: {arguments: {columns: [task]}}

unit_tests:
  - name: a_model_from_the_future_is_no_champion_and_short_history_is_named
    model: int_forecast_plans
    given:
      - input: ref('stg_settings')
        rows: [{group_horizon_days: 180, lapse_horizon_days: 90, forecasts: true}]
      - input: ref('int_passenger_period')
        rows: [{as_of_date: 2024-01-31}]
      - input: ref('int_covered_period')
        rows: [{first_date: 2024-01-01, last_date: 2024-01-31}]
      - input: ref('stg_champions')
        format: csv
        rows: |
          task,cut_off_date
          group,2024-02-01
          lapse,2024-01-31
    expect:
      format: csv
      rows: |
        task,has_champion,obstacle
        group,false,"there is too little history: 31 days, where 236 are needed"
        lapse,true,
