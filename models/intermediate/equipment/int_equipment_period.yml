models:
  - name: int_equipment_period
    description: >-
      One row, with the last day that counts, and the first since the whole fleet was silent for three years. Earlier
      records are taken as misdated.
    data_tests:
      - at_most_one_row

unit_tests:
  - name: a_reset_clock_and_a_mistyped_year_do_not_stretch_the_period
    model: int_equipment_period
    given:
      - input: ref('stg_settings')
        rows: [{as_of: null}]
      - input: ref('stg_work_orders')
        rows: []
      - input: ref('stg_utc_offsets')
        rows: []
      - input: ref('int_train_days')
        format: csv
        rows: |
          recorded_date,is_observed
          2000-01-01,true
          2023-06-01,true
          2024-03-01,true
          2204-03-01,false
    expect:
      rows: [{first_date: 2023-06-01, as_of_date: 2024-03-01}]
