models:
  - name: dim_equipment_period
    description: One row, saying which days and records the equipment tables cover.
    data_tests:
      - at_most_one_row
    columns:
      - {name: first_date, data_type: date, description: The day of the first record that is not misdated.}
      - {name: as_of_date, data_type: date, description: The last day that counts.}
      - {name: records_used, data_type: bigint, description: Records up to that day.}
      - {name: records_waiting, data_type: bigint, description: Records after it.}
      - name: records_misdated
        data_type: bigint
        description: Records before three silent years. They are kept, but nothing is learned from them.
      - {name: rows_repeated, data_type: bigint, description: Landed rows whose instant another row holds.}
      - {name: rows_displaced, data_type: bigint, description: Those of them whose values differ from that row's.}
      - {name: remarks, data_type: varchar, description: "What needs attention, as the build's summary says it."}
