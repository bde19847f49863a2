models:
  - name: fct_work_order_repeats
    description: >-
      One row for each work order, saying whether its fault came back. For general work, any fault counts.
    data_tests:
      - primary_key: {arguments: {columns: [train_id, opened_at_utc, fault_type]}}
    columns:
      - {name: train_id, data_type: varchar, description: The train.}
      - {name: opened_at, data_type: timestamp, description: "When the order was raised, in local time."}
      - {name: opened_at_utc, data_type: timestamp, description: The same in UTC.}
      - {name: fault_type, data_type: varchar, description: The fault that it was for. Empty text for general work.}
      - name: closed_at
        data_type: timestamp
        description: When it was closed. Null if it is open, and then repeats count from its opening.
      - {name: next_episode_at, data_type: timestamp, description: The start of the first such episode after the work.}
      - {name: days_to_next_episode, data_type: double, description: Days from the work to then (days).}
      - name: has_repeat_in_7_days
        data_type: boolean
        description: Null if there is none so far, and the train's logs do not span those days.
      - {name: has_repeat_in_30_days, data_type: boolean, description: The same for 30 days.}

unit_tests:
  - name: a_repeat_follows_the_work_and_days_not_yet_logged_are_unknown
    model: fct_work_order_repeats
    given:
      - input: ref('int_counted_days')
        rows: [{train_id: A, recorded_date: 2024-01-05}]
      - input: ref('int_trains')
        rows: [{train_id: A, first_recorded_date: 2024-01-01, last_recorded_date: 2024-01-20}]
      - input: ref('int_work_orders')
        format: csv
        rows: |
          train_id,fault_type,opened_at,opened_at_utc,closed_at,worked_at_utc
          A,stm,2024-01-01 08:00:00,2024-01-01 08:00:00,2024-01-02 08:00:00,2024-01-02 08:00:00
          A,BTM,2024-01-01 08:00:00,2024-01-01 08:00:00,,2024-01-01 08:00:00
      - input: ref('int_episodes')
        format: csv
        rows: |
          train_id,fault_type,started_at,started_at_utc
          A,STM,2024-01-01 09:00:00,2024-01-01 09:00:00
          A,STM,2024-01-12 08:00:00,2024-01-12 08:00:00
    expect:
      format: csv
      rows: |
        fault_type,days_to_next_episode,has_repeat_in_7_days,has_repeat_in_30_days
        stm,10,false,true
        BTM,,false,
