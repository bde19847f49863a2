models:
  - name: stg_centreline_points
    description: One row for each point of each line, from the last file that has the line.
    data_tests:
      - primary_key: {arguments: {columns: [line_id, place]}}
