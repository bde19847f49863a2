models:
  - name: matched_events
    description: One row for each event that has only coordinates, with its line and chainage if it could be placed.
    config:
      materialized: incremental
      pre_hook: {sql: "{{ drop_outdated(ref('int_gps_spells')) }}", transaction: false}
    data_tests:
      - primary_key: {arguments: {columns: [file_number, row_number]}}
