models:
  - name: fct_monthly_reliability
    description: One row for each train, fault type and month with records.
    data_tests:
      - primary_key: {arguments: {columns: [train_id, fault_type, month_date]}}
    columns:
      - {name: train_id, data_type: varchar, description: The train.}
      - {name: fault_type, data_type: varchar, description: "The fault type, as the logs name it."}
      - {name: month_date, data_type: date, description: The month's first day.}
      - name: operating_hours
        data_type: double
        description: >-
          The train's hours that month (hours). They are the same for each fault type, so add them up for one.
      - {name: episodes, data_type: bigint, description: Episodes that started that month.}
      - name: episodes_per_1000_hours
        data_type: double
        description: Null if records are too far apart to show operating hours (for each 1,000 hours).
      - name: mean_hours_between_failures
        data_type: double
        description: Operating hours for each episode (hours). Null without an episode.

unit_tests:
  - name: a_month_without_faults_counts_and_one_without_hours_has_no_rate
    model: fct_monthly_reliability
    given:
      - input: ref('int_counted_days')
        format: csv
        rows: |
          train_id,recorded_date,operating_hours
          A,2024-01-01,10
          A,2024-01-31,15
          A,2024-02-01,10
          A,2024-03-01,0
      - input: ref('int_episodes')
        format: csv
        rows: |
          train_id,fault_type,started_date
          A,STM,2024-01-01
          A,STM,2024-01-31
          A,STM,2024-03-01
    expect:
      format: csv
      rows: |
        month_date,episodes_per_1000_hours,mean_hours_between_failures
        2024-01-01,80,12.5
        2024-02-01,0,
        2024-03-01,,
