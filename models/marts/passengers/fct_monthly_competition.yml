models:
  - name: fct_monthly_competition
    description: >-
      One row for each directed segment and month. The first and last months show too few hidden trips, since
      one is seen only between two rail trips.
    data_tests:
      - primary_key: {arguments: {columns: [origin_city, destination_city, month_date]}}
    columns:
      - {name: origin_city, data_type: varchar, description: "{{ doc('origin_city') }}"}
      - {name: destination_city, data_type: varchar, description: "{{ doc('destination_city') }}"}
      - {name: month_date, data_type: date, description: "{{ doc('month_date') }}"}
      - {name: rail_trips, data_type: bigint, description: "{{ doc('rail_trips') }}"}
      - name: hidden_trips
        data_type: double
        description: Hidden trips, each shared among months by the days on which it can have been made (trips).
      - {name: competition_intensity, data_type: double, description: "{{ doc('competition_intensity') }}"}
      - {name: competition_intensity_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: competition_intensity_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - {name: revenue_at_stake, data_type: "decimal(38, 4)", description: "{{ doc('revenue_at_stake') }}"}
