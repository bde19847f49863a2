models:
  - name: int_cell_safety
    description: >-
      One row for each cell of line and direction that a safety run has passed, as the newest day of runs found it.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, direction, cell]}}

unit_tests:
  - name: the_newest_day_decides_and_unknown_has_no_margin
    model: int_cell_safety
    given:
      - {input: ref('stg_settings'), rows: [{assessment_m: 100}]}
      - {input: ref('fct_safety_runs'), rows: [{run_id: old, direction: up}, {run_id: new, direction: up}]}
      - input: ref('fct_safety_sections')
        format: csv
        rows: |
          run_id,line_id,run_on,from_m,to_m,status,share_of_limit,peak,limit_value
          old,L,2025-01-01,0,100,over_limit,2,2,1
          new,L,2025-02-01,0,100,within_limit,0.5,0.75,1
          new,L,2025-02-01,100,200,within_limit,0.5,0.5,1
          new,L,2025-02-01,100,200,unknown,0.1,0.1,1
    expect:
      rows:
        - {cell: 0, safety_status: within_limit, safety_margin: 0.25}
        - {cell: 1, safety_status: unknown, safety_margin: null}
