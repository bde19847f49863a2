models:
  - name: fct_work_plan
    description: >-
      One row for each contiguous site that fits in the machine's hours, for each type of work. The most need for each
      hour comes first.
    data_tests:
      - primary_key: {arguments: {columns: [work_type, priority]}}
    columns:
      - {name: work_type, data_type: varchar, description: The type of work.}
      - {name: priority, data_type: integer, description: "Its place, from 1."}
      - {name: line_id, data_type: varchar, description: The line.}
      - {name: direction, data_type: varchar, description: "up, with rising chainage, or down."}
      - {name: from_m, data_type: double, description: The site's start (m).}
      - {name: to_m, data_type: double, description: Its end (m).}
      - {name: hours, data_type: double, description: "Machine time, with setting up (hours)."}
      - {name: needy_m, data_type: double, description: The metres of it that are expected to be due (m).}
      - {name: highest_probability, data_type: double, description: Of its neediest section (0 to 1).}
      - {name: from_latitude, data_type: double, description: "Of its start, in degrees north (degrees)."}
      - {name: from_longitude, data_type: double, description: "Of its start, in degrees east (degrees)."}
      - {name: to_latitude, data_type: double, description: Of its end (degrees).}
      - {name: to_longitude, data_type: double, description: Of its end (degrees).}
      - {name: model_id, data_type: varchar, description: "The model, as in ops.fct_model_runs."}

unit_tests:
  - name: near_sections_make_one_site_and_the_hours_run_out
    model: fct_work_plan
    given:
      - input: ref('stg_settings')
        rows: [{machine_hours: 2, machine_m_an_hour: 100, site_setup_minutes: 30}]
      - input: ref('line_marks')
        rows: []
      - input: ref('fct_maintenance_needs')
        format: csv
        rows: |
          work_type,line_id,direction,from_m,to_m,probability
          t,A,up,0,25,0.9
          t,A,up,25,50,0.01
          t,A,up,50,75,0.8
          t,A,up,500,525,0.5
          t,A,down,0,25,0.3
    expect:
      format: csv
      rows: |
        priority,from_m,to_m,hours
        1,0,75,1.25
        2,500,525,0.75
