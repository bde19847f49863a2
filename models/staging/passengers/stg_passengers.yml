models:
  - name: stg_passengers
    description: One row for each registered customer, as last landed.
    data_tests:
      - primary_key: {arguments: {columns: [passenger_key]}}

unit_tests:
  - name: withdrawn_consent_wins
    model: stg_passengers
    given:
      - input: source('landing', 'passengers')
        format: csv
        rows: |
          passenger_key,has_marketing_consent,file_number,row_number
          1,true,1,9
          1,false,2,0
    expect:
      format: csv
      rows: |
        passenger_key,has_marketing_consent
        1,false
