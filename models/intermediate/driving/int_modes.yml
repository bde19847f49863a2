models:
  - name: int_modes
    description: One row for each mode that has runs, with its times and energy.
    data_tests:
      - primary_key: {arguments: {columns: [mode_id]}}

unit_tests:
  - name: the_recommended_mode_is_the_most_economical_that_keeps_time
    model: int_modes
    given:
      - input: ref('int_run_groups')
        format: csv
        rows: |
          section_id,stop_pattern,tonnage_t,scheduled_seconds,running_seconds
          s,stop-stop,1000,600,590
          t,stop-stop,1000,100,590
      - input: ref('int_mode_runs')
        format: csv
        rows: |
          mode_id,section_id,stop_pattern,running_seconds,kwh_a_kt,tonnage_t,is_telling
          fast,s,stop-stop,550,200,1000,true
          thrifty,s,stop-stop,600,150,1000,true
          thrifty,s,stop-stop,600,900,1000,false
          late,s,stop-stop,601,100,1000,true
          least late,t,stop-stop,550,200,1000,true
          very late,t,stop-stop,650,100,1000,true
    expect:
      format: csv
      rows: |
        mode_id,kwh_a_kt,is_recommended
        fast,200,false
        thrifty,150,true
        late,100,false
        least late,200,true
        very late,100,false
