models:
  - name: int_run_surveys
    description: >-
      One row for each run and 100 m of track, with its survey: the latest up to the run's day, else one without a
      date, else the first one after.
    data_tests:
      - primary_key: {arguments: {columns: [run_id, block]}}

unit_tests:
  - name: each_place_takes_the_latest_survey_before_the_run
    model: int_run_surveys
    given:
      - input: ref('stg_settings')
        rows: [{horizon_m: 50}]
      - input: ref('int_runs')
        format: csv
        rows: |
          run_id,line_id,run_on,from_m,to_m
          r,L,2024-03-01,0,300
      - input: ref('stg_track_geometry')
        format: csv
        rows: |
          line_id,measured_on,is_dated,chainage_m,landed_at_utc
          L,2024-01-01,true,10,2025-01-01
          L,2024-01-01,true,110,2025-01-01
          L,2024-03-01,true,10,2025-01-01
          L,2024-04-01,true,10,2025-01-01
          L,2024-04-01,true,210,2025-01-01
          L,2024-05-01,true,210,2025-01-01
          M,2024-02-01,true,110,2025-01-01
    expect:
      format: csv
      rows: |
        block,measured_on
        0,2024-03-01
        1,2024-01-01
        2,2024-04-01
