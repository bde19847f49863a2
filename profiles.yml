railhouse:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('RAILHOUSE_HOME', '') or 'workspace' }}/build/railhouse.duckdb"
      # DuckDB already spreads each query over every core.
      threads: 1
      plugins:
        - module: railhouse.dbt_plugin
