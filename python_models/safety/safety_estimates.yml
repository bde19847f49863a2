models:
  - name: safety_estimates
    description: One row for each sample, with every measure, its estimate and its forecast side by side.
    config:
      materialized: incremental
      pre_hook: {sql: "{{ drop_outdated(ref('int_run_histories')) }}", transaction: false}
    data_tests:
      - primary_key: {arguments: {columns: [run_id, chainage_m]}}
