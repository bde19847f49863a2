models:
  - name: int_fault_cut_offs
    description: >-
      One row for each day on which examples are needed, and why. The newest day is scored again as its records come
      in, and earlier ones only once.
    data_tests:
      - primary_key: {arguments: {columns: [role, cut_off_date]}}

unit_tests:
  - name: days_since_training_are_scored_once_and_the_newest_again
    model: int_fault_cut_offs
    given:
      - input: ref('stg_settings')
        rows: [{fault_horizon_days: 2}]
      - input: ref('int_fault_plan')
        rows: [{as_of_date: 2024-01-04, history_days: 4, first_trained_date: 2024-01-02}]
      - input: ref('stg_issued_days')
        rows: [{task: fault, cut_off_date: 2024-01-02}]
    expect:
      format: csv
      rows: |
        role,cut_off_date
        scoring,2024-01-04
        scoring,2024-01-03
        review,2024-01-02
        watch,2024-01-01
        watch,2024-01-02
        watch,2024-01-03
        watch,2024-01-04
