models:
  - name: dim_dates
    description: >-
      One row for each day, from New Year before the first record to ten years after the newest, which is as far as
      any forecast goes.
    data_tests:
      - primary_key: {arguments: {columns: [calendar_date]}}
    columns:
      - {name: calendar_date, data_type: date, description: "The day, in local time."}
      - {name: calendar_year, data_type: integer, description: Its year.}
      - {name: quarter_date, data_type: date, description: The first day of its quarter.}
      - {name: month_date, data_type: date, description: The first day of its month.}
      - {name: week_date, data_type: date, description: The Monday of its week.}
      - {name: weekday_number, data_type: integer, description: From 1 for Monday to 7.}
      - {name: is_weekend, data_type: boolean, description: True on Saturday and Sunday.}
      - name: days_ago
        data_type: integer
        description: Days before the newest as-of day of any domain. Later days are negative.
