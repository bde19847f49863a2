models:
  - name: fct_geometry_quality
    description: >-
      One row for each survey, measure and 200 m: the standard deviation of its 3-25 m band, against limits.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, measured_on, measure, from_m]}}
    columns:
      - {name: line_id, data_type: varchar, description: The line.}
      - {name: measured_on, data_type: date, description: The survey's day.}
      - {name: measure, data_type: varchar, description: level or alignment.}
      - {name: from_m, data_type: double, description: "The start, once aligned."}
      - {name: to_m, data_type: double, description: The end.}
      - {name: deviation_mm, data_type: double, description: The standard deviation.}
      - name: speed_kmh
        data_type: double
        description: The speed that chose the limits, from the settings or the line's fastest pass.
      - {name: alert_mm, data_type: double, description: The alert limit.}
      - {name: intervention_mm, data_type: double, description: The intervention limit.}
      - name: status
        data_type: varchar
        description: good, alert, intervention, or no_limit if the speed is unknown or has no band in the seed.
