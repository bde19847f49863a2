models:
  - name: fct_rejected_rows
    description: One row for each row of a loaded file that could not be read, with its first problem.
    data_tests:
      - primary_key: {arguments: {columns: [feed, path, content_hash, part, line_number]}}
    columns:
      - {name: feed, data_type: varchar, description: The feed whose folder holds the file.}
      - {name: path, data_type: varchar, description: The path within that folder.}
      - {name: content_hash, data_type: varchar, description: Tells versions of one path apart.}
      - {name: part, data_type: varchar, description: The sheet or archive member. Empty for a plain file.}
      - name: line_number
        data_type: bigint
        description: The line of a text file, or the row of a sheet or Parquet file, from 1.
      - {name: column_name, data_type: varchar, description: The column at fault. Null if it is the row as a whole.}
      - {name: reason, data_type: varchar, description: What is wrong. It never quotes the row.}
