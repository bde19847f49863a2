models:
  - name: int_changes
    description: One row for each change, in pieces of at most 300 m.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, direction, from_m, changed_on]}}

unit_tests:
  - name: a_long_step_is_cut_and_logged_work_dates_it
    model: int_changes
    given:
      - input: ref('stg_settings')
        rows: [{section_m: 150, work_record_days: 21}]
      - input: ref('section_steps')
        rows: [{line_id: A, direction: up, first_section: 0, last_section: 2, last_before_date: 2024-01-01, first_after_date: 2024-01-11}]
      - input: ref('line_marks')
        format: csv
        rows: |
          line_id,section,from_m,to_m
          A,0,0,150
          A,1,150,300
          A,2,300,450
      - input: ref('int_works')
        format: csv
        rows: |
          line_id,direction,from_m,to_m,worked_on,is_waiting
          A,,200,260,2024-01-02,false
          A,down,0,100,2024-01-03,false
    expect:
      format: csv
      rows: |
        from_m,to_m,changed_on,has_work_record
        0,150,2024-01-06,false
        150,450,2024-01-02,true
