models:
  - name: int_sample_geometry
    description: One row for each sample on surveyed track, with the geometry interpolated there.
    data_tests:
      - primary_key: {arguments: {columns: [run_id, chainage_m]}}

unit_tests:
  - name: geometry_is_interpolated_at_any_step_but_not_over_a_gap
    model: int_sample_geometry
    overrides: {macros: {is_incremental: false}}
    given:
      - input: ref('int_run_histories')
        rows: [{run_id: r, history_hash: 1}]
      - input: ref('int_run_geometry')
        format: csv
        rows: |
          run_id,chainage_m,level_mm
          r,0,1
          r,4,3
          r,100,9
      - input: ref('int_responses')
        format: csv
        rows: |
          run_id,chainage_m
          r,-1
          r,1
          r,4
          r,50
          r,100
    expect:
      format: csv
      rows: |
        chainage_m,level_mm
        1,1.5
        4,3
        100,9
