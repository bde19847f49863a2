models:
  - name: fct_generator_fidelity
    description: >-
      One row for each fault type and signal, comparing real fault records with the generator's. No generated row is
      ever published.
    data_tests:
      - primary_key: {arguments: {columns: [fault_type, signal]}}
    columns:
      - {name: fault_type, data_type: varchar, description: "The fault type, as the logs name it."}
      - {name: signal, data_type: varchar, description: The signal's column.}
      - {name: real_records, data_type: bigint, description: The real fault records.}
      - name: real_p25
        data_type: double
        description: The real records' 25th percentile (the signal's unit). Null for a coded signal.
      - name: generated_p25
        data_type: double
        description: The generated records' 25th percentile (the signal's unit). Null for a coded signal.
      - name: real_p50
        data_type: double
        description: The real records' 50th percentile (the signal's unit). Null for a coded signal.
      - name: generated_p50
        data_type: double
        description: The generated records' 50th percentile (the signal's unit). Null for a coded signal.
      - name: real_p75
        data_type: double
        description: The real records' 75th percentile (the signal's unit). Null for a coded signal.
      - name: generated_p75
        data_type: double
        description: The generated records' 75th percentile (the signal's unit). Null for a coded signal.
      - name: distance
        data_type: double
        description: From 0 (alike) to 1 (0 to 1). Kolmogorov-Smirnov for numbers, and total variation for codes.
      - {name: model_id, data_type: varchar, description: "The training, as in ops.fct_model_runs."}
