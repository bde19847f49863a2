models:
  - name: fct_files
    description: One row for each file that was offered to a feed, known by its path and content.
    data_tests:
      - primary_key: {arguments: {columns: [feed, path, content_hash]}}
    columns:
      - {name: feed, data_type: varchar, description: The feed whose folder holds the file.}
      - {name: path, data_type: varchar, description: The path within that folder.}
      - {name: content_hash, data_type: varchar, description: The SHA-256 of the file's bytes.}
      - {name: status, data_type: varchar, description: "loaded, duplicate or refused."}
      - {name: reason, data_type: varchar, description: "Why it is a duplicate, was refused, or could not land again."}
      - name: rows_read
        data_type: bigint
        description: Rows loaded plus rows rejected, without the header or empty rows.
      - {name: rows_loaded, data_type: bigint, description: "Rows stored, including those that other files repeat."}
      - {name: rows_rejected, data_type: bigint, description: Rows listed in fct_rejected_rows.}
      - name: rows_left_out
        data_type: bigint
        description: Rows that the keep setting left out. They are not in rows_read.
      - {name: encoding, data_type: varchar, description: The encoding that a text file was read with.}
      - {name: unused_columns, data_type: varchar, description: The file's headers that were not read.}
      - {name: notes, data_type: varchar, description: "Anything else worth a look, such as a skipped sheet."}
      - {name: is_in_inbox, data_type: boolean, description: Whether the file was still there at the last build.}
      - {name: has_old_settings, data_type: boolean, description: True if its rows were read with earlier settings.}
      - {name: file_number, data_type: bigint, description: "The order of landing. Of two files, the higher wins."}
      - {name: landed_at, data_type: timestamp, description: "When it first landed, in local time."}
