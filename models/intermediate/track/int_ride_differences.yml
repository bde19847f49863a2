models:
  - name: int_ride_differences
    description: >-
      One row for each recent leg and axis, with how much more it vibrated than other vehicles did on the same
      sections, as a logarithm.
    data_tests:
      - primary_key: {arguments: {columns: [history_hash, axis]}}

unit_tests:
  - name: a_rough_vehicle_stands_out_and_a_fast_one_or_one_on_rough_track_does_not
    model: int_ride_differences
    given:
      - {input: ref('stg_settings'), rows: [{review_days: 90}]}
      - {input: ref('int_track_period'), rows: [{as_of_date: 2025-06-30}]}
      - input: ref('int_legs')
        rows:
          - {history_hash: 1, vehicle_id: usual, sensor_id: a}
          - {history_hash: 2, vehicle_id: fast, sensor_id: b}
          - {history_hash: 3, vehicle_id: rough, sensor_id: c}
          - {history_hash: 4, vehicle_id: alone on rough track, sensor_id: d}
      - input: ref('int_section_readings')
        format: sql
        rows: |
          select history_hash, line_id, 'up' as direction, section, date '2025-06-20' as passed_on, log_speed,
            log_speed + section + roughness as level_z, null::double as level_y
          from (values (1, 'A', 3e0, 0), (2, 'A', 4, 0), (3, 'A', 3, 0.5), (4, 'B', 3, 2))
            as legs (history_hash, line_id, log_speed, roughness), range(4) as sections (section)
    expect:
      rows:
        - {vehicle_id: usual, difference: -0.25}
        - {vehicle_id: fast, difference: -0.25}
        - {vehicle_id: rough, difference: 0.5}
