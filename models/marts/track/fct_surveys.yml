models:
  - name: fct_surveys
    description: One row for each geometry survey, with how far it was moved to lie on the earlier ones.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, measured_on]}}
    columns:
      - {name: line_id, data_type: varchar, description: The line.}
      - {name: measured_on, data_type: date, description: "The survey's day, or the day that it landed if it has none."}
      - {name: samples, data_type: bigint, description: Its samples.}
      - {name: from_m, data_type: double, description: "Its start, once aligned (m)."}
      - {name: to_m, data_type: double, description: Its end (m).}
      - {name: shift_m, data_type: double, description: The median that was added to its chainage (m).}
      - name: correlation
        data_type: double
        description: With the earlier surveys, once aligned (-1 to 1). Null if it is the first or was not recognised.
