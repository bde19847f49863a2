models:
  - name: int_leg_quality
    description: One row for each binned leg, with why it must not count for condition, if so.
    data_tests:
      - primary_key: {arguments: {columns: [history_hash]}}

unit_tests:
  - name: an_unplugged_sensor_is_not_smooth_track
    model: int_leg_quality
    given:
      - input: ref('int_legs')
        format: csv
        rows: |
          history_hash,scatter_m
          1,3
          2,3
          3,3
      - input: ref('aligned_legs')
        format: csv
        rows: |
          history_hash,is_refined
          1,true
          2,false
          3,false
      - input: ref('int_section_passes')
        format: csv
        rows: |
          history_hash,energy_z
          1,1
          2,0.5
          3,0.0001
    expect:
      format: csv
      rows: |
        history_hash,problem
        1,
        2,
        3,"its sensor is far quieter than usual, as if it were unplugged"
