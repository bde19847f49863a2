models:
  - name: stg_superseded_tickets
    description: One row for each landed version of a ticket that a later version replaces.
    data_tests:
      - primary_key: {arguments: {columns: [file_number, row_number]}}

unit_tests:
  - name: latest_update_wins_then_the_later_file_then_the_later_row
    model: stg_superseded_tickets
    given:
      - input: source('landing', 'tickets')
        format: csv
        rows: |
          ticket_id,updated_at,file_number,row_number
          updated,2024-01-02 00:00:00,1,0
          updated,2024-01-01 00:00:00,2,0
          undated,,1,1
          undated,,2,1
          undated,,2,2
          half_dated,2024-01-01 00:00:00,1,2
          half_dated,,2,3
          single,,1,3
    expect:
      format: csv
      rows: |
        file_number,row_number
        2,0
        1,1
        2,1
        2,3
