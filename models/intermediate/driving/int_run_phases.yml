models:
  - name: int_run_phases
    description: One row for each stretch of a run that is in one phase.
    data_tests:
      - primary_key: {arguments: {columns: [run_key, phase_number]}}
