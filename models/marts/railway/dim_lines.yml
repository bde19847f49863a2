models:
  - name: dim_lines
    description: One row for each line that any table names.
    data_tests:
      - primary_key: {arguments: {columns: [line_id]}}
    columns:
      - {name: line_id, data_type: varchar, description: The line.}
      - {name: from_m, data_type: double, description: The lowest chainage that anything is known of (m).}
      - {name: to_m, data_type: double, description: The highest (m).}
      - {name: has_centreline, data_type: boolean, description: "True if it can be drawn, and passes placed on it."}
      - {name: surveys, data_type: bigint, description: Its geometry surveys.}
      - {name: safety_runs, data_type: bigint, description: Its rows in safety.fct_safety_runs.}
      - {name: driving_sections, data_type: bigint, description: Its rows in driving.dim_line_sections.}
