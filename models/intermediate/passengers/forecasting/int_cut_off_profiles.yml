models:
  - name: int_cut_off_profiles
    description: One row for each passenger at each cut-off, with their habits up to that day.
    data_tests:
      - primary_key: {arguments: {columns: [cut_off_date, passenger_key]}}

unit_tests:
  - name: nothing_after_the_cut_off_is_in_a_feature
    model: int_cut_off_profiles
    given:
      - input: ref('int_travel_days')
        format: csv
        rows: |
          passenger_key,travel_date,gap_days,next_travel_date,tickets,priced_tickets,fare
          1,2024-01-03,,2024-01-10,1,1,10
          1,2024-01-10,7,2024-01-11,1,1,20
          1,2024-01-11,1,,9,9,999
      - input: ref('int_cut_off_passengers')
        rows: [{passenger_key: 1, cut_off_date: 2024-01-10, hops: 0}]
      - input: ref('stg_passengers')
        rows: []
    expect:
      format: csv
      rows: |
        days_since_travel,travel_days,days_halved_weekly,last_gap_days,mean_fare,next_travel_date
        0,2,1.5,7,15,2024-01-11
