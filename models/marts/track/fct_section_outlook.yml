models:
  - name: fct_section_outlook
    description: >-
      One row for each section and direction: its vertical vibration now, its trend, and when that crosses the limit.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, direction, from_m]}}
    columns:
      - {name: line_id, data_type: varchar, description: The line.}
      - {name: direction, data_type: varchar, description: "up, with rising chainage, or down."}
      - {name: from_m, data_type: double, description: The section's start (m).}
      - {name: to_m, data_type: double, description: Its end (m).}
      - name: status
        data_type: varchar
        description: over_limit, worsening, steady, too_few_readings, or unknown without a recent pass.
      - name: vertical_mps2
        data_type: double
        description: Its corrected RMS at the last pass, by its trend (m/s2).
      - name: growth_mps2_a_month
        data_type: double
        description: That trend (m/s2 a month). Null with under five days of readings.
      - {name: reset_on, data_type: date, description: "The last work or change, after which the trend is taken."}
      - {name: limit_mps2, data_type: double, description: The RMS that calls for work (m/s2).}
      - name: crossing_date
        data_type: date
        description: When the trend reaches it. The as-of day if it has, and null if not within ten years.
      - name: earliest_date
        data_type: date
        description: The same at the bad end of the 95% ranges of level and trend.
      - {name: latest_date, data_type: date, description: The same at the good end.}
      - {name: limit_source, data_type: varchar, description: "setting, past_works or twice_the_median."}

unit_tests:
  - name: a_trend_is_carried_to_the_limit_and_silence_is_unknown
    model: fct_section_outlook
    given:
      - input: ref('stg_settings')
        rows: [{unmeasured_days: 30}]
      - input: ref('int_track_period')
        rows: [{as_of_date: 2024-01-01}]
      - input: ref('int_vibration_limit')
        rows: [{limit_mps2: 3}]
      - input: ref('int_sections')
        format: csv
        rows: |
          line_id,direction,section,from_m
          A,up,0,0
          A,up,1,25
          A,up,2,50
      - input: ref('int_section_trends')
        format: csv
        rows: |
          line_id,direction,section,last_day,mean_day,mean_rms,last_rms,slope,slope_margin,mean_margin
          A,up,0,0,-4,1,1.5,0.125,0.0625,0.5
          A,up,1,0,-4,4,4,,,
          A,up,2,-30,-40,1,1,0,0,0
    expect:
      format: csv
      rows: |
        from_m,status,crossing_date,earliest_date,latest_date
        0,worsening,2024-01-13,2024-01-05,2024-02-06
        25,over_limit,2024-01-01,2024-01-01,2024-01-01
        50,unknown,,,
