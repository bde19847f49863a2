models:
  - name: dim_passengers
    description: >-
      One row for each passenger with a ticket: who they are and how they travel. Figures cover valid tickets
      up to the as-of day, and are null where the files do not say.
    data_tests:
      - primary_key: {arguments: {columns: [passenger_key]}}
    columns:
      - {name: passenger_key, data_type: varchar, description: "{{ doc('passenger_key') }}"}
      - {name: gender, data_type: varchar, description: As the passengers feed gives it.}
      - name: age_years
        data_type: integer
        description: The age reached in the as-of year. Null if not from 0 to 110.
      - {name: home_city, data_type: varchar, description: As the passengers feed gives it.}
      - {name: has_marketing_consent, data_type: boolean, description: Null if not recorded.}
      - {name: first_travel_date, data_type: date, description: The day of the first ticket.}
      - {name: last_travel_date, data_type: date, description: The day of the last ticket.}
      - {name: tenure_days, data_type: integer, description: Days from the first ticket to the as-of day.}
      - {name: days_since_travel, data_type: integer, description: Days from the last ticket to the as-of day.}
      - {name: travel_days, data_type: bigint, description: Days with a ticket.}
      - {name: tickets, data_type: bigint, description: Valid tickets.}
      - {name: refunded_tickets, data_type: bigint, description: Tickets that were refunded or cancelled.}
      - {name: rail_trips, data_type: bigint, description: "{{ doc('rail_trips') }}"}
      - {name: hidden_trips, data_type: bigint, description: "{{ doc('hidden_trips') }}"}
      - {name: segments_travelled, data_type: bigint, description: Directed segments with a rail trip.}
      - {name: total_fare, data_type: "decimal(38, 4)", description: The sum of known fares (the fares' currency).}
      - {name: mean_fare, data_type: double, description: The mean of known fares (the fares' currency).}
      - {name: total_km, data_type: double, description: The sum of known ticket distances (km).}
      - {name: mean_km, data_type: double, description: The mean of known ticket distances (km).}
      - {name: mean_booking_lead_days, data_type: double, description: The mean time from booking to departure (days).}
      - {name: weekend_share, data_type: double, description: The share of departures on a Saturday or Sunday (0 to 1).}
      - name: peak_share
        data_type: double
        description: The share of departures on weekdays at 07:00-09:00 or 16:00-19:00 (0 to 1).
      - {name: points_share, data_type: double, description: The share of tickets paid for with points (0 to 1).}
      - name: self_purchased_share
        data_type: double
        description: The share of tickets that they bought themselves (0 to 1).
      - {name: transfer_share, data_type: double, description: The share of rail trips with a transfer (0 to 1).}
      - {name: usual_origin_city, data_type: varchar, description: The city that most of their tickets start in.}
      - {name: usual_seat_class, data_type: varchar, description: The class of most of their tickets.}
      - {name: usual_channel, data_type: varchar, description: Where most of their tickets were sold.}
      - {name: companions, data_type: bigint, description: People whom they have travelled with.}
      - {name: people_bought_for, data_type: bigint, description: Other people whom they have bought tickets for.}
      - {name: is_likely_reseller, data_type: boolean, description: True if they buy for very many people.}

unit_tests:
  - name: a_placeholder_birth_year_gives_no_age
    model: dim_passengers
    given:
      - input: ref('int_passenger_habits')
        format: csv
        rows: |
          passenger_key,last_travel_date
          1,2024-12-01
          2,2024-12-31
      - input: ref('int_passenger_period')
        rows: [{as_of_date: 2024-12-31}]
      - input: ref('stg_passengers')
        format: csv
        rows: |
          passenger_key,birth_year
          1,1990
          2,1900
      - input: ref('int_passenger_totals')
        rows: []
      - input: ref('int_passenger_favourites')
        rows: []
      - input: ref('int_co_travel')
        rows: []
      - input: ref('int_purchasers')
        rows: []
    expect:
      format: csv
      rows: |
        passenger_key,age_years,days_since_travel
        P1,34,30
        P2,,0
