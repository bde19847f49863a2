models:
  - name: matched_stretches
    description: >-
      One row for each stretch of a pass: travel along one line in one direction, or fixes that are left out.
    config:
      materialized: incremental
      pre_hook: {sql: "{{ drop_outdated(ref('int_pass_fixes')) }}", transaction: false}
    data_tests:
      - primary_key: {arguments: {columns: [pass_id, stretch_number]}}
