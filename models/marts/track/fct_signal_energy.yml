models:
  - name: fct_signal_energy
    description: >-
      One row for each pass, sensor and metre of line: mean squared acceleration without gravity or drift, not
      corrected for speed or vehicle.
    data_tests:
      - primary_key: {arguments: {columns: [pass_id, sensor_id, line_id, chainage_m]}}
    columns:
      - {name: pass_id, data_type: varchar, description: The pass.}
      - {name: sensor_id, data_type: varchar, description: The sensor. Empty text if the files give none.}
      - {name: line_id, data_type: varchar, description: The line.}
      - {name: chainage_m, data_type: integer, description: The start of the 1 m bin (m).}
      - {name: direction, data_type: varchar, description: "up, with rising chainage, or down."}
      - {name: passed_on, data_type: date, description: The local day.}
      - {name: speed_mps, data_type: double, description: The speed there (m/s).}
      - {name: energy_x, data_type: double, description: Along the track (m2/s4).}
      - {name: energy_y, data_type: double, description: Across the track (m2/s4).}
      - {name: energy_z, data_type: double, description: Vertical (m2/s4).}
      - {name: smoothed_x, data_type: double, description: energy_x averaged over the 25 m around (m2/s4).}
      - {name: smoothed_y, data_type: double, description: The same for energy_y (m2/s4).}
      - {name: smoothed_z, data_type: double, description: The same for energy_z (m2/s4).}
      - {name: stretch_number, data_type: integer, description: "The stretch, as in fct_pass_stretches."}
