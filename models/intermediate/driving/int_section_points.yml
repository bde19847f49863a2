models:
  - name: int_section_points
    description: >-
      One row for each section and point: the usual signal, how many trains stop near it, and the energy for each kg
      that coasting trains lose there to gradient and resistance.
    data_tests:
      - primary_key: {arguments: {columns: [section_id, point]}}
