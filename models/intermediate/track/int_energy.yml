models:
  - name: int_energy
    description: One row for each metre of each leg, with its signal energy.
    data_tests:
      - primary_key: {arguments: {columns: [history_hash, chainage_m]}, config: {where: "chainage_m % 16 = 0"}}
