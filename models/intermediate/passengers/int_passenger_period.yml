models:
  - name: int_passenger_period
    description: One row, saying up to which day tickets count. None if there are no tickets.
    data_tests:
      - at_most_one_row

unit_tests:
  - name: as_of_is_the_newest_observed_day
    model: int_passenger_period
    given:
      - input: ref('int_ticket_days')
        format: csv
        rows: |
          departed_date,is_observed,valid_tickets
          2024-03-01,true,1
          2024-03-04,true,2
          2024-04-01,false,4
      - input: ref('stg_settings')
        rows: [{as_of: null}]
    expect:
      format: csv
      rows: |
        as_of_date,records_used,valid_tickets
        2024-03-04,3,7

  - name: as_of_setting_overrides_the_data
    model: int_passenger_period
    given:
      - input: ref('int_ticket_days')
        format: csv
        rows: |
          departed_date,is_observed,valid_tickets
          2024-03-01,true,1
          2024-03-04,true,2
          2024-04-01,false,4
      - input: ref('stg_settings')
        rows: [{as_of: 2024-03-02}]
    expect:
      format: csv
      rows: |
        as_of_date,records_used
        2024-03-02,1
