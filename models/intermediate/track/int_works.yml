models:
  - name: int_works
    description: One row for each logged work and line that it was placed on, or with why it was not.
    data_tests:
      - primary_key: {arguments: {columns: [work_key, line_id]}}

unit_tests:
  - name: two_places_give_a_span_and_one_its_surroundings
    model: int_works
    given:
      - input: ref('stg_settings')
        rows: [{place_reach_m: 100}]
      - input: ref('int_track_period')
        rows: [{as_of_date: 2024-01-01}]
      - input: ref('line_marks')
        rows: [{line_id: A, from_m: 0, to_m: 9000}]
      - input: ref('placed_points')
        format: csv
        rows: |
          name,line_id,chainage_m
          Mill,A,500
          Mill North,A,2000
          Denise,A,3000
          Denise,B,10
      - input: ref('stg_track_works')
        format: csv
        rows: |
          work_key,location,line_id,from_m,to_m
          1,"from MILL NORTH to Denise, inbound",,,
          2,at Mill.,,,
          3,Millbrook,A,,
          4,,Z,0,5
          5,,A,100,20000
    expect:
      format: csv
      rows: |
        work_key,line_id,from_m,to_m,problem
        1,A,2000,3000,
        2,A,400,600,
        3,A,,,its location names none of track_places
        4,Z,0,5,it is on no centreline
        5,A,100,20000,it is far longer than its line
