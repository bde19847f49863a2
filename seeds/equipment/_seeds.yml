seeds:
  - name: fault_types
    description: One row for each of the paper's eight fault types. Logs may name any others.
    config:
      column_types: {fault_type: string, description: string}
  - name: default_signal_ranges
    description: One row for each signal whose name alone gives its range. The feed signal_ranges adds and overrides.
    config:
      column_types:
        {signal: string, lowest: double, highest: double, codes: string, default_value: string, source: string}
