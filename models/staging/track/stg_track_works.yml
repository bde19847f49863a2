models:
  - name: stg_track_works
    description: One row for each distinct logged work. "Tamping and surfacing" is two.
    data_tests:
      - primary_key: {arguments: {columns: [work_key]}}

unit_tests:
  - name: ends_are_sorted_and_free_text_finds_its_types
    model: stg_track_works
    given:
      - input: source('landing', 'track_works')
        format: csv
        rows: |
          from_m,to_m,work_type
          200,100,Tamp and Surface
          100,200,TAMPING
          0,50,Grinding
    expect:
      format: csv
      rows: |
        from_m,to_m,work_type
        100,200,tamping
        100,200,surfacing
        0,50,grinding
