models:
  - name: int_cut_offs
    description: >-
      One row for each day at which a task needs its examples: today to score, past days to train if it has no
      champion, and days of earlier scores whose outcome is now known, to review them.
    data_tests:
      - primary_key: {arguments: {columns: [task, role, cut_off_date]}}

unit_tests:
  - name: training_cut_offs_leave_room_for_their_outcome
    model: int_cut_offs
    given:
      - input: ref('int_forecast_plans')
        format: csv
        rows: |
          task,horizon_days,as_of_date,covered_to_date,spare_days,has_champion
          group,180,2025-02-01,2024-12-31,45,false
          lapse,90,2025-02-01,2024-12-31,135,true
      - input: ref('stg_issues')
        format: csv
        rows: |
          task,cut_off_date
          lapse,2024-10-02
          lapse,2024-10-03
    expect:
      format: csv
      rows: |
        task,role,cut_off_date
        group,scoring,2025-02-01
        lapse,scoring,2025-02-01
        group,training,2024-07-04
        group,training,2024-06-04
        lapse,review,2024-10-02
