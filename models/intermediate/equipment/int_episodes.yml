models:
  - name: int_episodes
    description: One row for each fault episode up to the as-of day.
    data_tests:
      - primary_key: {arguments: {columns: [train_id, fault_type, started_at_utc]}}

unit_tests:
  - name: rows_up_to_the_gap_apart_are_one_episode_across_cabs
    model: int_episodes
    given:
      - input: ref('stg_settings')
        rows: [{episode_gap_minutes: 60}]
      - input: ref('int_equipment_period')
        rows: [{first_date: 2024-01-01, as_of_date: 2024-01-02}]
      - input: ref('int_fault_rows')
        format: csv
        rows: |
          train_id,fault_type,cab,recorded_at_utc,recorded_at,is_current
          T,STM,1,2024-01-01 23:30:00,2024-01-01 23:30:00,true
          T,STM,2,2024-01-01 23:30:00,2024-01-01 23:30:00,true
          T,stm,2,2024-01-02 00:30:00,2024-01-02 00:30:00,true
          T,STM,1,2024-01-02 01:00:00,2024-01-02 01:00:00,false
          T,BTM,1,2024-01-02 01:00:00,2024-01-02 01:00:00,true
          T,STM,1,2024-01-02 01:30:01,2024-01-02 01:30:01,true
          T,STM,1,2024-01-03 00:00:00,2024-01-03 00:00:00,true
    expect:
      format: csv
      rows: |
        fault_type,started_at,ended_at,fault_records
        STM,2024-01-01 23:30:00,2024-01-02 00:30:00,3
        BTM,2024-01-02 01:00:00,2024-01-02 01:00:00,1
        STM,2024-01-02 01:30:01,2024-01-02 01:30:01,1
