models:
  - name: int_passenger_habits
    description: >-
      One row for each passenger with a ticket, with what their valid tickets show of their habits.
    data_tests:
      - primary_key: {arguments: {columns: [passenger_key]}}

unit_tests:
  - name: habits_use_local_time_and_leave_refunds_out
    model: int_passenger_habits
    overrides: {macros: {is_incremental: false}}
    given:
      - input: ref('int_tickets')
        format: csv
        rows: |
          passenger_key,departed_at_utc,booked_at_utc,fare,seat_class,is_valid
          1,2024-01-05 23:30:00,2024-01-03 23:30:00,10,second,true
          1,2024-01-08 06:30:00,,,first,true
          1,2024-01-09 06:30:00,,99,second,false
      - input: ref('int_passenger_histories')
        rows: [{passenger_key: 1, history_hash: 1}]
      - input: ref('stg_utc_offsets')
        format: csv
        rows: |
          utc_date,offset_seconds
          2024-01-05,3600
          2024-01-08,3600
    expect:
      format: csv
      rows: |
        tickets,refunded_tickets,first_travel_date,mean_fare,mean_booking_lead_days,weekend_share,peak_share
        2,1,2024-01-06,10,2,0.5,0.5
