models:
  - name: dim_track_period
    description: One row, saying which days the track tables cover.
    data_tests:
      - at_most_one_row
    columns:
      - {name: first_date, data_type: date, description: The day of the first pass.}
      - {name: as_of_date, data_type: date, description: The last day that counts.}
      - {name: records_used, data_type: bigint, description: "Passes, works and surveys up to that day."}
      - {name: records_waiting, data_type: bigint, description: "Those after it, such as planned works."}
      - {name: remarks, data_type: varchar, description: "What needs attention, as the build's summary says it."}
