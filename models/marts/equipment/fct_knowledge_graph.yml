models:
  - name: fct_knowledge_graph
    description: One row for each edge from a selected signal to a fault type.
    data_tests:
      - primary_key: {arguments: {columns: [source_node, relation, target_node]}}
    columns:
      - {name: source_node, data_type: varchar, description: The signal.}
      - name: relation
        data_type: varchar
        description: indicates (at the instant of a fault, as in the paper) or warns_of (in the days before).
      - {name: target_node, data_type: varchar, description: The fault type.}
      - {name: weight, data_type: double, description: The signal's importance for it (no unit).}
      - {name: model_id, data_type: varchar, description: "The training, as in ops.fct_model_runs."}
