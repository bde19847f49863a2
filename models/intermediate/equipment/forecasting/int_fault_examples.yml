models:
  - name: int_fault_examples
    description: >-
      One row for each role, train, fault type and day on which the train has a recent record. Signals are added in
      Python, as a model asks for them.
    data_tests:
      - primary_key: {arguments: {columns: [role, train_id, fault_type, cut_off_date]}}

unit_tests:
  - name: the_label_is_the_next_days_and_days_without_records_are_unknown
    model: int_fault_examples
    given:
      - input: ref('stg_settings')
        rows: [{recent_record_days: 2, fault_horizon_days: 2, seed: 0}]
      - input: ref('int_signal_days')
        rows: []
      - input: ref('int_signals')
        rows: []
      - input: ref('int_trains')
        rows: [{train_id: A, last_recorded_date: 2024-01-06, has_only_faults: false}]
      - input: ref('int_counted_days')
        format: csv
        rows: |
          train_id,recorded_date,is_misdated
          A,2024-01-01,false
          A,2024-01-04,false
          A,2024-01-06,false
      - input: ref('int_episodes')
        rows: [{train_id: A, fault_type: STM, started_date: 2024-01-04, is_misdated: false}]
      - input: ref('int_fault_cut_offs')
        format: csv
        rows: |
          role,cut_off_date
          training,2024-01-01
          training,2024-01-02
          training,2024-01-03
          training,2024-01-04
          training,2024-01-05
    expect:
      format: csv
      rows: |
        cut_off_date,days_since_fault,label
        2024-01-01,,
        2024-01-02,,1
        2024-01-04,0,0
        2024-01-05,1,
