railhouse:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      # The plugin moves it to the workspace's build/. A path that named the workspace would make dbt parse anew for each.
      path: railhouse.duckdb
      # DuckDB already spreads each query over every core.
      threads: 1
      plugins:
        - module: railhouse.dbt_plugin
    # For `railhouse build --target spark`, which starts the session from the workspace's settings.
    spark:
      type: spark
      method: session
      host: localhost
      schema: default
      # A small query waits more than it works.
      threads: 4
