seeds:
  - name: geometry_limits
    description: >-
      One row for each measure and speed band: Sweden's limits for the standard deviation of the 3-25 m band over
      200 m, which follow EN 13848. They are from a transcription, and not from the standard's own text.
    config:
      column_types:
        measure: string
        above_kmh: double
        up_to_kmh: double
        after_tamping_mm: double
        alert_mm: double
        intervention_mm: double
        source: string
