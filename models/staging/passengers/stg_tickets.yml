models:
  - name: stg_tickets
    description: One row for each ticket, in its latest version, valid or not.
    data_tests:
      - primary_key: {arguments: {columns: [ticket_id]}}

unit_tests:
  - name: empty_status_is_valid_and_zero_distance_is_unknown
    model: stg_tickets
    given:
      - input: source('landing', 'tickets')
        format: csv
        rows: |
          ticket_id,status,distance_km,file_number,row_number
          a,,0,1,0
          b,valid,10,1,1
          b,refunded,10,2,0
          c,cancelled,,2,1
      - input: ref('stg_superseded_tickets')
        rows: [{file_number: 1, row_number: 1}]
    expect:
      format: csv
      rows: |
        ticket_id,is_valid,distance_km
        a,true,
        b,false,10
        c,false,
