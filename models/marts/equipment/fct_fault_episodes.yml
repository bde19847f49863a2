models:
  - name: fct_fault_episodes
    description: >-
      One row for each episode: fault rows of one train and type at most 60 minutes apart, across cabs and channels.
    data_tests:
      - primary_key: {arguments: {columns: [train_id, fault_type, started_at_utc]}}
    columns:
      - {name: train_id, data_type: varchar, description: The train.}
      - {name: fault_type, data_type: varchar, description: "The fault type, as the logs name it."}
      - {name: started_at, data_type: timestamp, description: "Its first row, in local time."}
      - {name: started_at_utc, data_type: timestamp, description: The same in UTC.}
      - {name: ended_at, data_type: timestamp, description: "Its last row, in local time."}
      - {name: fault_records, data_type: bigint, description: Its rows.}
      - {name: cabs, data_type: bigint, description: The cabs that logged it.}
      - name: hours_since_previous
        data_type: double
        description: Clock hours since the end of that train's previous episode of this type (hours).
      - name: is_misdated
        data_type: boolean
        description: True if it is dated years before the fleet's other records, as after a clock reset.
