models:
  - name: int_run_parts
    description: >-
      One row for each run in each file. An id that several lines, days, vehicles or directions use gets those added.
    data_tests:
      - primary_key: {arguments: {columns: [file_number, first_row]}}

unit_tests:
  - name: a_reused_run_id_is_several_runs_but_midnight_is_not
    model: int_run_parts
    overrides: {macros: {channels: []}}
    given:
      - {input: ref('stg_channels'), rows: []}
      - input: ref('stg_vehicle_responses')
        format: csv
        rows: |
          given_run_id,line_id,run_on,chainage_m,file_number,row_number
          1,L,2024-01-01,0,1,1
          1,L,2024-01-01,9,1,2
          1,L,2024-01-02,0,2,1
          1,L,2024-01-02,9,2,2
          night,L,2024-01-01,0,3,1
          night,L,2024-01-02,9,3,2
    expect:
      format: csv
      rows: |
        run_id,file_number
        1 L 2024-01-01,1
        1 L 2024-01-02,2
        night,3
        night,3
