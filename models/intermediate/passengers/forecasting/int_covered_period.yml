models:
  - name: int_covered_period
    description: >-
      One row, with the days that the exports really cover. Beyond them lie only mistyped years and advance
      bookings, and the quiet there must not be learned as lapsing.
    data_tests:
      - at_most_one_row

unit_tests:
  - name: stray_tickets_do_not_stretch_the_period
    model: int_covered_period
    given:
      - input: ref('int_passenger_period')
        rows: [{first_date: 2014-01-01, as_of_date: 2024-07-01}]
      - input: ref('int_ticket_days')
        format: csv
        rows: |
          departed_date,valid_tickets
          2014-01-01,1
          2024-01-01,90
          2024-01-02,100
          2024-01-03,30
          2024-07-01,1
    expect:
      rows: [{first_date: 2024-01-01, last_date: 2024-01-03}]
