models:
  - name: int_work_orders
    description: One row for each work order opened by the as-of day, as it then stood.
    data_tests:
      - primary_key: {arguments: {columns: [train_id, opened_at_utc, fault_type]}}

unit_tests:
  - name: a_date_alone_is_the_end_of_that_day_and_underscores_find_their_train
    model: int_work_orders
    given:
      - input: ref('int_train_days')
        rows: [{train_id: ET-1}]
      - input: ref('stg_utc_offsets')
        rows: []
      - input: ref('int_equipment_period')
        rows: [{as_of_date: 2024-01-09}]
      - input: ref('stg_work_orders')
        format: csv
        rows: |
          train_id,opened_at_utc,closed_at_utc
          ET_1,2024-01-01 00:00:00,2024-01-02 00:00:00
          X,2024-01-08 10:00:00,2024-01-10 10:00:00
    expect:
      format: csv
      rows: |
        train_id,worked_at_utc
        ET-1,2024-01-02 23:59:59.999999
        X,2024-01-08 10:00:00
