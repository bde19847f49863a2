models:
  - name: int_line_actions
    description: One row for each thing to do at a place on a line.
    data_tests:
      - primary_key: {arguments: {columns: [kind, task, line_id, direction, from_m]}}

unit_tests:
  - name: places_clear_after_three_runs_and_changes_once_they_are_mended
    model: int_line_actions
    given:
      - {input: ref('int_periods'), rows: [{domain_name: track, review_after_date: 2025-01-01}]}
      - {input: ref('fct_geometry_quality'), rows: []}
      - {input: ref('fct_work_plan'), rows: []}
      - input: ref('fct_section_outlook')
        rows:
          - {line_id: L, direction: up, from_m: 500, to_m: 525, status: over_limit}
          - {line_id: L, direction: up, from_m: 525, to_m: 550, status: steady}
          - {line_id: L, direction: up, from_m: 550, to_m: 575, status: over_limit}
      - input: ref('fct_safety_places')
        rows:
          - {from_m: 1, runs_since: 0, is_out_of_range: false}
          - {from_m: 2, runs_since: 0, is_out_of_range: true}
          - {from_m: 3, runs_since: 2, is_out_of_range: false}
          - {from_m: 4, runs_since: 3, is_out_of_range: false}
      - input: ref('fct_track_changes')
        format: csv
        rows: |
          line_id,direction,from_m,to_m,changed_on,change
          L,up,100,200,2025-02-01,worse
          L,up,150,300,2025-03-01,better
          L,up,250,400,2025-04-01,worse
          L,up,900,950,2024-04-01,worse
    expect:
      rows:
        - {from_m: 1, urgency: 1}
        - {from_m: 2, urgency: 2}
        - {from_m: 3, urgency: 2}
        - {from_m: 250, urgency: 2}
        - {from_m: 500, urgency: 2}
