models:
  - name: fct_geometry_quality
    description: >-
      One row for each survey, measure and 200 m: the standard deviation of its 3-25 m band, against limits.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, measured_on, measure, from_m]}}
    columns:
      - {name: line_id, data_type: varchar, description: The line.}
      - {name: measured_on, data_type: date, description: The survey's day.}
      - {name: is_dated, data_type: boolean, description: False if the day is only the one on which it landed.}
      - {name: measure, data_type: varchar, description: level or alignment.}
      - {name: from_m, data_type: double, description: "The start, once aligned (m)."}
      - {name: to_m, data_type: double, description: The end (m).}
      - {name: deviation_mm, data_type: double, description: The standard deviation (mm).}
      - name: speed_kmh
        data_type: double
        description: The speed that chose the limits, from the settings or the line's fastest pass (km/h).
      - {name: alert_mm, data_type: double, description: The alert limit (mm).}
      - {name: intervention_mm, data_type: double, description: The intervention limit (mm).}
      - name: status
        data_type: varchar
        description: good, alert, intervention, or no_limit if the speed is unknown or has no band in the seed.
