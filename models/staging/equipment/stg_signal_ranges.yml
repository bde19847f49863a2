models:
  - name: stg_signal_ranges
    description: One row for each signal with a check. The user's row replaces the seed's.
    data_tests:
      - primary_key: {arguments: {columns: [spelling]}}

unit_tests:
  - name: the_users_range_replaces_the_seeds
    model: stg_signal_ranges
    given:
      - input: ref('default_signal_ranges')
        rows: [{signal: speed_kmh, lowest: -650, highest: 650}]
      - input: source('landing', 'signal_ranges')
        rows: [{signal: Speed KMH, highest: 250, file_number: 1, row_number: 0}]
    expect:
      rows: [{spelling: speed_kmh, lowest: null, highest: 250}]
