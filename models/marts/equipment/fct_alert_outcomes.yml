models:
  - name: fct_alert_outcomes
    description: One row for each alert, with how it turned out.
    data_tests:
      - primary_key: {arguments: {columns: [as_of_date, train_id]}}
    columns:
      - {name: as_of_date, data_type: date, description: The day of the alert.}
      - {name: train_id, data_type: varchar, description: The train.}
      - {name: fault_type, data_type: varchar, description: The type that it named.}
      - {name: probability, data_type: double, description: The chance that it gave (0 to 1).}
      - name: episode_at
        data_type: timestamp
        description: The start of the train's first episode in the next 7 days.
      - name: is_same_type
        data_type: boolean
        description: Whether the named type was among those days' episodes. Null without any.
      - {name: lead_days, data_type: integer, description: Days from the alert to that episode.}
      - {name: model_id, data_type: varchar, description: "The model, as in ops.fct_model_runs."}
      - name: outcome
        data_type: varchar
        description: fault, no_fault, or open while the train's logs do not span those days.
      - name: was_worked_on
        data_type: boolean
        description: True if a work order was opened before any fault, and so may have prevented one.
      - name: is_standing
        data_type: boolean
        description: True for a train's newest alert, until it is worked on, has a fault or gets through those days.

unit_tests:
  - name: a_fault_on_the_day_itself_was_not_foreseen
    model: fct_alert_outcomes
    given:
      - input: ref('stg_settings')
        rows: [{fault_horizon_days: 7}]
      - input: ref('int_equipment_period')
        rows: [{as_of_date: 2024-01-20}]
      - input: ref('int_work_orders')
        rows: [{train_id: A, opened_at: "2024-01-09 08:00:00"}]
      - input: ref('int_counted_days')
        rows: [{train_id: A, recorded_date: 2024-01-10}]
      - input: ref('int_trains')
        rows: [{train_id: A, last_recorded_date: 2024-01-20}]
      - input: ref('int_episodes')
        rows: [{train_id: A, fault_type: STM, started_date: 2024-01-08, started_at: "2024-01-08 23:00:00"}]
      - input: ref('fct_fault_alerts')
        format: csv
        rows: |
          train_id,fault_type,as_of_date
          A,STM,2024-01-01
          A,STM,2024-01-08
          A,STM,2024-01-14
    expect:
      format: csv
      rows: |
        as_of_date,outcome,lead_days,was_worked_on,is_standing
        2024-01-01,fault,7,false,false
        2024-01-08,no_fault,,true,false
        2024-01-14,open,,false,true
