models:
  - name: fct_actions
    description: >-
      One row for each thing to do, over all domains. It is ranked by urgency, then kind of action, then size within
      that kind, since a risk cannot be weighed against a fare.
    data_tests:
      - primary_key: {arguments: {columns: [priority]}}
    columns:
      - {name: priority, data_type: integer, description: "Its place in the list, from 1."}
      - {name: urgency, data_type: varchar, description: "today, this week, or to plan."}
      - {name: domain, data_type: varchar, description: The domain that calls for it.}
      - {name: subject, data_type: varchar, description: "The vehicle, place, section or pair of cities."}
      - {name: action, data_type: varchar, description: What to do.}
      - {name: evidence, data_type: varchar, description: Why.}
      - {name: vehicle_id, data_type: varchar, description: "The vehicle, if it is about one."}
      - {name: line_id, data_type: varchar, description: "The line, if it is about a place."}
      - {name: direction, data_type: varchar, description: up or down. Null for both.}
      - {name: from_m, data_type: double, description: Where that place starts (m).}
      - {name: to_m, data_type: double, description: Where it ends (m).}
      - {name: as_of_date, data_type: date, description: The newest day of its domain's records.}
      - {name: source_table, data_type: varchar, description: Where to find more.}
