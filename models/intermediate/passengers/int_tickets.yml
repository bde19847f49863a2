models:
  - name: int_tickets
    description: One row for each ticket up to the as-of day, valid or not, with its cities.
    data_tests:
      - primary_key:
          arguments: {columns: [file_number, row_number]}
          config: {where: passenger_key % 16 = 0}

unit_tests:
  - name: an_unlisted_station_is_its_own_city_and_later_tickets_wait
    model: int_tickets
    given:
      - input: ref('stg_tickets')
        format: csv
        rows: |
          ticket_id,origin_station_id,destination_station_id,departed_at_utc
          a,1,9,2024-03-01 10:00:00
          b,1,9,2024-03-02 10:00:00
      - input: ref('stg_stations')
        rows: [{station_id: "1", city: A}]
      - input: ref('int_passenger_period')
        rows: [{last_ticket_at_utc: "2024-03-01 10:00:00"}]
    expect:
      format: csv
      rows: |
        ticket_id,origin_city,destination_city
        a,A,9
