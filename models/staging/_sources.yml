# Written by `make reference` from the declarations in railhouse/landing.
sources:
- name: landing
  description: Typed rows. Times are in UTC.
  tables:
  - name: stations
    description: One row for each station.
    columns:
    - {name: station_id, description: 'The station''s code, as tickets give it.'}
    - {name: name, description: The station's name.}
    - {name: city, description: 'The city that it serves. If empty, it is its own city, named by its id.'}
    - {name: latitude, description: Degrees north.}
    - {name: longitude, description: Degrees east.}
    - {name: file_number, description: The file in the ledger. A higher number is a later file.}
    - {name: row_number, description: The row's place among that file's loaded rows.}
    - {name: landed_at, description: 'When that file first landed, in UTC.'}
  - name: city_distances
    description: One row for each pair of cities. It serves both directions.
    columns:
    - {name: origin_city, description: 'One city, as the stations name it.'}
    - {name: destination_city, description: The other city.}
    - {name: distance_km, description: The distance by rail.}
    - {name: file_number, description: The file in the ledger. A higher number is a later file.}
    - {name: row_number, description: The row's place among that file's loaded rows.}
    - {name: landed_at, description: 'When that file first landed, in UTC.'}
  - name: tickets
    description: 'One row for each version of a ticket: one passenger on one train.'
    columns:
    - {name: ticket_id, description: The same in every version of the ticket.}
    - {name: passenger_key, description: Who travels.}
    - {name: origin_station_id, description: Where the passenger boards.}
    - {name: destination_station_id, description: Where the passenger leaves the train.}
    - {name: departed_at, description: When the train leaves. This is the ticket's time.}
    - {name: arrived_at, description: When it arrives. Transfers are recognised only after a known arrival.}
    - {name: order_id, description: Shared by tickets that were bought together.}
    - {name: purchaser_key, description: 'Who paid, in the same id space as passengers.'}
    - {name: booked_at, description: When the ticket was bought.}
    - {name: fare, description: 'The price, in one currency throughout.'}
    - {name: distance_km, description: The ticket's distance; 0 is unknown.}
    - {name: seat_class, description: The class of travel.}
    - {name: channel, description: Where the ticket was sold.}
    - {name: is_points_redemption, description: Whether it was paid for with loyalty points.}
    - {name: status, description: Empty means valid.}
    - {name: updated_at, description: When this version was made. The latest version wins.}
    - {name: file_number, description: The file in the ledger. A higher number is a later file.}
    - {name: row_number, description: The row's place among that file's loaded rows.}
    - {name: landed_at, description: 'When that file first landed, in UTC.'}
  - name: passengers
    description: One row for each registered customer.
    columns:
    - {name: passenger_key, description: As tickets give it.}
    - {name: gender, description: In your own codes.}
    - {name: birth_year, description: Four digits.}
    - {name: home_city, description: As the stations name it.}
    - {name: has_marketing_consent, description: Whether campaigns may contact this person.}
    - {name: file_number, description: The file in the ledger. A higher number is a later file.}
    - {name: row_number, description: The row's place among that file's loaded rows.}
    - {name: landed_at, description: 'When that file first landed, in UTC.'}
  - name: equipment_logs
    description: One row for each instant that a train's recorder logged. Every other column is a signal, numeric or coded, except those that name a person.
    columns:
    - {name: recorded_at, description: When it was logged.}
    - {name: train_id, description: 'Else from the file''s name, train-cab-date-time.'}
    - {name: cab, description: Which end of the train. Else from the file's name.}
    - {name: channel, description: Which of the redundant systems.}
    - {name: fault_type, description: 'Empty, 0, OK or normal when there is no fault.'}
    - {name: file_number, description: The file in the ledger. A higher number is a later file.}
    - {name: row_number, description: The row's place among that file's loaded rows.}
    - {name: landed_at, description: 'When that file first landed, in UTC.'}
  - name: work_orders
    description: One row for each repair or inspection of a train's equipment.
    columns:
    - {name: train_id, description: As the logs give it.}
    - {name: opened_at, description: When the order was raised.}
    - {name: closed_at, description: When the work was finished. Empty while it is open.}
    - {name: fault_type, description: The fault that it was for. Empty for general work.}
    - {name: file_number, description: The file in the ledger. A higher number is a later file.}
    - {name: row_number, description: The row's place among that file's loaded rows.}
    - {name: landed_at, description: 'When that file first landed, in UTC.'}
  - name: signal_ranges
    description: One row for each signal whose values are checked. It replaces any range that Railhouse ships.
    columns:
    - {name: signal, description: Its header in the logs.}
    - {name: lowest, description: The lowest value that makes sense. A bound makes the signal numeric.}
    - {name: highest, description: The highest.}
    - {name: codes, description: 'Or the valid codes, with spaces or commas between them. These make it coded.'}
    - {name: default_value, description: 'What replaces a bad value. If empty, the day''s most common value does.'}
    - {name: file_number, description: The file in the ledger. A higher number is a later file.}
    - {name: row_number, description: The row's place among that file's loaded rows.}
    - {name: landed_at, description: 'When that file first landed, in UTC.'}
  - name: track_centrelines
    description: One row for each point of a line, in order. Also GeoJSON and GTFS shapes. A later file replaces a line whole.
    columns:
    - {name: line_id, description: The line.}
    - {name: latitude, description: Degrees north.}
    - {name: longitude, description: Degrees east.}
    - {name: chainage_m, description: 'Where it is empty, it is measured along the line.'}
    - {name: point_number, description: 'The order, if rows are not in it.'}
    - {name: file_number, description: The file in the ledger. A higher number is a later file.}
    - {name: row_number, description: The row's place among that file's loaded rows.}
    - {name: landed_at, description: 'When that file first landed, in UTC.'}
  - name: track_places
    description: One row for each named point that the work log mentions, such as a crossover. Also GTFS stops.
    columns:
    - {name: name, description: As the work log has it.}
    - {name: latitude, description: Degrees north.}
    - {name: longitude, description: Degrees east.}
    - {name: line_id, description: 'If empty, every line within 100 m.'}
    - {name: chainage_m, description: 'With a line, in place of coordinates.'}
    - {name: file_number, description: The file in the ledger. A higher number is a later file.}
    - {name: row_number, description: The row's place among that file's loaded rows.}
    - {name: landed_at, description: 'When that file first landed, in UTC.'}
  - name: vehicle_positions
    description: One row for each GPS fix. Also phyphox exports and DR-Train's MAT files.
    columns:
    - {name: pass_id, description: 'One recording of one vehicle, the same in both feeds.'}
    - {name: recorded_at, description: By the receiver's clock.}
    - {name: latitude, description: Degrees north.}
    - {name: longitude, description: Degrees east.}
    - {name: vehicle_id, description: The same ids as the equipment logs' trains.}
    - {name: speed_mps, description: It makes positions better. Below 0 is unknown.}
    - {name: file_number, description: The file in the ledger. A higher number is a later file.}
    - {name: row_number, description: The row's place among that file's loaded rows.}
    - {name: landed_at, description: 'When that file first landed, in UTC.'}
  - name: accelerations
    description: One row for each sample, with or without gravity. Also phyphox exports and DR-Train's MAT files.
    columns:
    - {name: pass_id, description: 'One recording of one vehicle, the same in both feeds.'}
    - {name: recorded_at, description: 'By the sensor''s clock, to a fraction of a second.'}
    - {name: z_mps2, description: Vertical.}
    - {name: x_mps2, description: Along the track.}
    - {name: y_mps2, description: Across the track.}
    - {name: sensor_id, description: Which of the vehicle's sensors.}
    - {name: file_number, description: The file in the ledger. A higher number is a later file.}
    - {name: row_number, description: The row's place among that file's loaded rows.}
    - {name: landed_at, description: 'When that file first landed, in UTC.'}
  - name: track_works
    description: One row for each piece of work on the track, placed by chainage or by `location`.
    columns:
    - {name: line_id, description: 'The line, as its centreline names it.'}
    - {name: from_m, description: One end.}
    - {name: to_m, description: The other end.}
    - {name: work_type, description: 'tamping, surfacing or any other.'}
    - {name: worked_on, description: The day of the work.}
    - {name: direction, description: Up is with rising chainage. Empty means both.}
    - {name: location, description: Text that names one or two of `track_places`.}
    - {name: file_number, description: The file in the ledger. A higher number is a later file.}
    - {name: row_number, description: The row's place among that file's loaded rows.}
    - {name: landed_at, description: 'When that file first landed, in UTC.'}
  - name: track_geometry
    description: One row for each sample of a geometry survey.
    columns:
    - {name: line_id, description: 'The line, as its centreline names it.'}
    - {name: chainage_m, description: By the survey's own odometer.}
    - {name: measured_on, description: The survey's day. Else from a date in the file's name.}
    - {name: level_mm, description: Longitudinal level.}
    - {name: alignment_mm, description: Alignment.}
    - {name: cross_level_mm, description: Cross level.}
    - {name: gauge_mm, description: 'Gauge, or its deviation.'}
    - {name: curvature_per_km, description: Signed.}
    - {name: cant_mm, description: Signed.}
    - {name: file_number, description: The file in the ledger. A higher number is a later file.}
    - {name: row_number, description: The row's place among that file's loaded rows.}
    - {name: landed_at, description: 'When that file first landed, in UTC.'}
  - name: vehicle_responses
    description: One row for each sample of a run, with any number of `acc_*` channels in m/s2. Measures are empty where they were not measured.
    columns:
    - {name: run_id, description: One vehicle's passage in one direction.}
    - {name: line_id, description: 'The line, as its geometry surveys name it.'}
    - {name: chainage_m, description: 'Where the wheelset was, by the surveys'' chainage.'}
    - {name: run_on, description: 'The day of the run, which chooses the survey.'}
    - {name: vehicle_id, description: The same ids as the equipment logs' trains.}
    - {name: direction, description: 'By default, the order of the rows tells.'}
    - {name: speed_mps, description: Its sign is ignored.}
    - {name: yq_left, description: 'Lateral over vertical force at the left wheel, signed.'}
    - {name: yq_right, description: The same at the right wheel.}
    - {name: unloading_left, description: The share of its static load that the left wheel has lost.}
    - {name: unloading_right, description: The same for the right wheel.}
    - {name: lateral_force_kn, description: 'The wheelset''s net force on the track, signed.'}
    - {name: y_left_kn, description: 'The left wheel''s lateral force, positive towards its own rail.'}
    - {name: y_right_kn, description: The same for the right wheel.}
    - {name: q_left_kn, description: The left wheel's whole vertical load. Forces fill in empty measures.}
    - {name: q_right_kn, description: The same for the right wheel.}
    - {name: static_load_kn, description: 'A wheel''s load at rest. By default, the run''s mean.'}
    - {name: file_number, description: The file in the ledger. A higher number is a later file.}
    - {name: row_number, description: The row's place among that file's loaded rows.}
    - {name: landed_at, description: 'When that file first landed, in UTC.'}
  - name: line_sections
    description: One row for each section. A line that has none gets them from where its trains stop.
    columns:
    - {name: section_id, description: One stretch of a line in one direction.}
    - {name: line_id, description: The line.}
    - {name: from_m, description: Where trains enter.}
    - {name: to_m, description: Where they leave. It is below from_m for the way down.}
    - {name: speed_limit_mps, description: The highest allowed speed.}
    - {name: scheduled_seconds, description: The timetable's running time.}
    - {name: file_number, description: The file in the ledger. A higher number is a later file.}
    - {name: row_number, description: The row's place among that file's loaded rows.}
    - {name: landed_at, description: 'When that file first landed, in UTC.'}
  - name: recorder_events
    description: One row for each event or sample of a train's recorder. An empty notch, aspect, pressure, driver or tonnage keeps the value before it, unless three hours have passed without a row.
    columns:
    - {name: vehicle_id, description: The same ids as the equipment logs' trains.}
    - {name: recorded_at, description: When it was recorded.}
    - {name: line_id, description: The line.}
    - {name: chainage_m, description: By the odometer.}
    - {name: speed_mps, description: 'Its sign is ignored. If empty, it comes from the chainage.'}
    - {name: notch, description: 'Above 0 is traction, 0 idle, and below 0 brake.'}
    - {name: signal_aspect, description: In any words or codes.}
    - {name: brake_pipe_kpa, description: 'A fall of 40 kPa is braking, whatever the notch.'}
    - {name: driver_key, description: It becomes a pseudonym.}
    - {name: tonnage_t, description: The train's mass. 0 is unknown.}
    - {name: latitude, description: 'With a centreline, in place of line and chainage.'}
    - {name: longitude, description: Degrees east.}
    - {name: file_number, description: The file in the ledger. A higher number is a later file.}
    - {name: row_number, description: The row's place among that file's loaded rows.}
    - {name: landed_at, description: 'When that file first landed, in UTC.'}
  - name: run_labels
    description: One row for each run that an expert has put in a mode. Labels score the methods, and choose which serves.
    columns:
    - {name: vehicle_id, description: The same ids as the equipment logs' trains.}
    - {name: section_id, description: One stretch of a line in one direction.}
    - {name: recorded_at, description: Any time within the run.}
    - {name: label, description: 'The mode, in any words.'}
    - {name: file_number, description: The file in the ledger. A higher number is a later file.}
    - {name: row_number, description: The row's place among that file's loaded rows.}
    - {name: landed_at, description: 'When that file first landed, in UTC.'}
  - {name: settings, description: 'One row: the validated settings, with each domain''s under their own names.'}
  - {name: utc_offsets, description: 'One row for each day from 1900 to 2099, with the workspace''s offset from UTC.'}
  - {name: files, description: 'The ledger: one row for each file that was offered.'}
  - {name: row_counts, description: 'One row for each landed file, counted in its Parquet.'}
  - {name: rejected_rows, description: One row for each row that could not be read.}
  - {name: equipment_logs_signals, description: 'One row for each signal. Its cells are in number_<key> and, if it has text, text_<key>.'}
  - {name: vehicle_responses_signals, description: One row for each acc_* channel. Its cells are in number_<key>.}
  - {name: champions, description: One row for each registered model that could serve. None while training is asked for.}
  - {name: issues, description: 'One row for each task and month in which it issued scores, with the first day that it did.'}
  - {name: issued_days, description: One row for each day that a daily task has issued scores for.}
  - {name: id_map, description: 'Person ids and their keys, for each file that has them. Never published.'}
