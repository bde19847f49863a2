seeds:
  - name: safety_limits
    description: One row for each profile and quantity. Where the rule is a formula, limit_value is a share of it.
    config:
      column_types: {profile: string, quantity: string, rule: string, limit_value: double, source: string}
    data_tests:
      - primary_key: {arguments: {columns: [profile, quantity]}}
