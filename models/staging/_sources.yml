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
    description: One row for each signal whose values are checked. It replaces that signal's row in `seeds/signal_ranges.csv`.
    columns:
    - {name: signal, description: Its header in the logs.}
    - {name: lowest, description: The lowest value that makes sense. A bound makes the signal numeric.}
    - {name: highest, description: The highest.}
    - {name: codes, description: 'Or the valid codes, with spaces or commas between them. These make it coded.'}
    - {name: default_value, description: 'What replaces a bad value. If empty, the day''s most common value does.'}
    - {name: file_number, description: The file in the ledger. A higher number is a later file.}
    - {name: row_number, description: The row's place among that file's loaded rows.}
    - {name: landed_at, description: 'When that file first landed, in UTC.'}
  - {name: settings, description: 'One row: the validated settings, with each domain''s under their own names.'}
  - {name: utc_offsets, description: 'One row for each day from 1900 to 2099, with the workspace''s offset from UTC.'}
  - {name: files, description: 'The ledger: one row for each file that was offered.'}
  - {name: row_counts, description: 'One row for each landed file, counted in its Parquet.'}
  - {name: rejected_rows, description: One row for each row that could not be read.}
  - {name: equipment_logs_signals, description: 'One row for each signal. Its cells are in number_<key> and, if it has text, text_<key>.'}
  - {name: champions, description: One row for each registered model that could serve. None while training is asked for.}
  - {name: issues, description: 'One row for each task and month in which it issued scores, with the first day that it did.'}
  - {name: issued_days, description: One row for each day that a daily task has issued scores for.}
  - {name: id_map, description: 'Person ids and their keys, once for each file that has them. Never published.'}
