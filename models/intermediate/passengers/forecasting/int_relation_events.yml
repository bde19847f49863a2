models:
  - name: int_relation_events
    description: >-
      One row for each ticket or shared trip that links two people, from each one's side. Resellers' sales are
      left out.
    data_tests:
      - primary_key:
          arguments: {columns: [relation, passenger_key, neighbour_key, event_mark]}
          config: {where: passenger_key % 16 = 0}
