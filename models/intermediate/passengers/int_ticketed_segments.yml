models:
  - name: int_ticketed_segments
    description: >-
      One row for each directed pair of cities with valid tickets, with their median distance and revenue.
    data_tests:
      - primary_key: {arguments: {columns: [origin_city, destination_city]}}

unit_tests:
  - name: the_median_counts_every_valid_ticket_that_has_a_distance
    model: int_ticketed_segments
    given:
      - input: ref('int_segment_sales')
        format: csv
        rows: |
          origin_city,distance_km,tickets,is_valid
          odd,100,1,true
          odd,100,2,true
          odd,400,2,true
          odd,900,9,false
          even,100,2,true
          even,200,2,true
          even,,5,true
          none,,1,true
    expect:
      format: csv
      rows: |
        origin_city,median_km
        odd,100
        even,150
        none,
