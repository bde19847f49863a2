models:
  - name: int_passages
    description: One row for each time that a vehicle went from a section's start to its end, possible or not.
    data_tests:
      - primary_key: {arguments: {columns: [run_key]}}

unit_tests:
  - name: a_passage_runs_from_its_last_entry_to_its_first_exit
    model: int_passages
    given:
      - input: ref('int_section_marks')
        format: csv
        rows: |
          vehicle_id,section_id,is_entry,event_number,stands,chainage_m,off_m,second
          v,s,true,1,true,0,0,0
          v,s,true,5,true,10,10,500
          v,s,false,8,false,4000,0,790
          v,s,false,9,true,4030,30,800
          v,s,true,20,false,0,0,5000
    expect:
      format: csv
      rows: |
        started_second,ended_second,exit_m
        500,800,4030
