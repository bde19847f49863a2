models:
  - name: int_lapse_examples
    description: >-
      One row for each recently active passenger at each cut-off. The label is 1 if no trip followed in time.
    data_tests:
      - primary_key: {arguments: {columns: [role, cut_off_date, passenger_key]}}

unit_tests:
  - name: a_trip_on_the_horizons_last_day_is_no_lapse
    model: int_lapse_examples
    given:
      - input: ref('int_profile_examples')
        format: csv
        rows: |
          task,role,passenger_key,cut_off_date,days_since_travel,next_travel_date
          lapse,training,1,2024-01-01,0,2024-03-31
          lapse,training,2,2024-01-01,180,2024-04-01
          lapse,training,3,2024-01-01,0,
          lapse,training,4,2024-01-01,181,
          lapse,scoring,5,2024-01-01,0,
      - input: ref('stg_settings')
        rows: [{lapse_horizon_days: 90, active_days: 180}]
    expect:
      format: csv
      rows: |
        passenger_key,label
        1,0
        2,1
        3,1
        5,
