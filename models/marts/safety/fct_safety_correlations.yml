models:
  - name: fct_safety_correlations
    description: >-
      One row for each ordered pair of attributes that vary, as in the paper's correlation table, over up to 20,000
      samples, measured ones first.
    data_tests:
      - primary_key: {arguments: {columns: [attribute, other_attribute]}}
    columns:
      - name: attribute
        data_type: varchar
        description: Chainage, speed, a measure, a geometry column or a channel.
      - {name: other_attribute, data_type: varchar, description: Another.}
      - name: correlation
        data_type: double
        description: >-
          Pearson's, at the same sample (-1 to 1). Forces lag geometry, so a low one does not show independence.
      - {name: samples, data_type: bigint, description: The samples that have both.}
