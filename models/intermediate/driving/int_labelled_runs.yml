models:
  - name: int_labelled_runs
    description: One row for each run that has a label, with the latest.
    data_tests:
      - primary_key: {arguments: {columns: [run_key]}}

unit_tests:
  - name: a_label_goes_to_the_run_at_its_time_and_the_latest_wins
    model: int_labelled_runs
    given:
      - input: ref('stg_run_labels')
        format: csv
        rows: |
          vehicle_id,section_id,recorded_at_utc,label,file_number,row_number
          v,s,1970-01-01 00:02:00,first,1,1
          v,s,1970-01-01 00:03:00,corrected,2,1
          v,s,1970-01-01 00:30:00,between runs,2,2
      - input: ref('int_section_runs')
        format: csv
        rows: |
          run_key,vehicle_id,section_id,started_second,ended_second
          1,v,s,100,700
          2,v,s,3000,3600
          3,w,s,100,700
    expect:
      format: csv
      rows: |
        run_key,label
        1,corrected
