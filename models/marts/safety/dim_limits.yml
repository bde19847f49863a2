models:
  - name: dim_limits
    description: One row for each profile of limits and each measure. Check them against the rules that bind you.
    data_tests:
      - primary_key: {arguments: {columns: [profile, measure]}}
    columns:
      - {name: profile, data_type: varchar, description: As in the setting limit_profile.}
      - name: measure
        data_type: varchar
        description: yq_left, yq_right, unloading_left or unloading_right, which are ratios, or lateral_force_kn.
      - {name: is_in_force, data_type: boolean, description: True for the chosen profile.}
      - name: limit_value
        data_type: double
        description: What the sliding mean is held against (ratio, or kN for a force).
      - {name: source, data_type: varchar, description: Where it comes from.}
