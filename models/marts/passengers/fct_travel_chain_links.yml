models:
  - name: fct_travel_chain_links
    description: >-
      One row for each link of a passenger's travel chain: a rail trip between two cities, or the hidden trip
      that joins two of them.
    data_tests:
      - primary_key: {arguments: {columns: [passenger_key, link_number]}}
    columns:
      - {name: passenger_key, data_type: varchar, description: "{{ doc('passenger_key') }}"}
      - {name: link_number, data_type: integer, description: "Its place in the chain, from 1."}
      - {name: origin_city, data_type: varchar, description: "{{ doc('origin_city') }}"}
      - {name: destination_city, data_type: varchar, description: "{{ doc('destination_city') }}"}
      - name: is_hidden
        data_type: boolean
        description: True if the passenger must have made this trip by other means.
      - {name: has_transfer, data_type: boolean, description: True if the trip was several tickets.}
      - {name: departed_at, data_type: timestamp, description: "The first departure, in local time. Null if hidden."}
      - name: arrived_at
        data_type: timestamp
        description: The last arrival, in local time. Null if hidden or unknown.
      - {name: earliest_date, data_type: date, description: The first day on which a hidden trip can have been made.}
      - {name: latest_date, data_type: date, description: The last day on which a hidden trip can have been made.}
      - {name: distance_km, data_type: double, description: "{{ doc('segment_distance_km') }}"}

unit_tests:
  - name: a_hidden_trip_has_dates_and_no_departure
    model: fct_travel_chain_links
    given:
      - input: ref('int_links')
        format: csv
        rows: |
          link_number,origin_city,destination_city,is_hidden,earliest_at_utc,latest_at_utc
          1,A,B,false,2024-01-01 20:00:00,
          2,A,B,true,2024-01-01 20:00:00,2024-01-05 08:00:00
      - input: ref('int_segments')
        rows: [{origin_city: A, destination_city: B}]
      - input: ref('stg_utc_offsets')
        rows: [{utc_date: 2024-01-01, offset_seconds: 28800}]
    expect:
      format: csv
      rows: |
        link_number,departed_at,earliest_date,latest_date
        1,2024-01-02 04:00:00,,
        2,,2024-01-02,2024-01-05
