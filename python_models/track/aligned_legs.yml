models:
  - name: aligned_legs
    description: One row for each leg, with its chainage in each second of the sensor's clock.
    config:
      materialized: incremental
      pre_hook: {sql: "{{ drop_outdated(ref('int_legs')) }}", transaction: false}
    data_tests:
      - primary_key: {arguments: {columns: [history_hash]}}
