name: railhouse
profile: railhouse
config-version: 2
require-dbt-version: ">=1.11.0"

model-paths: [models, python_models]
test-paths: [tests/dbt]
# A workspace's own models come as a package. They may use the marts alone, whose names are stable.
packages-install-path: "{{ env_var('RAILHOUSE_PACKAGES', 'dbt_packages') }}"
restrict-access: true

flags:
  send_anonymous_usage_stats: false
  # A narrowed build must not reconcile what it has just built with what it has not.
  indirect_selection: buildable

on-run-start: "{{ land() }}{{ stand_in_for_absent_marts() }}"
on-run-end: "{{ publish(results) }}"

models:
  railhouse:
    +materialized: view
    staging:
      +schema: staging
      passengers: {+tags: passengers}
      equipment: {+tags: equipment}
      track: {+tags: track}
      safety: {+tags: safety}
      driving: {+tags: driving}
    intermediate:
      +schema: intermediate
      +materialized: table
      +on_schema_change: sync_all_columns
      passengers: {+tags: passengers}
      equipment: {+tags: equipment}
      track: {+tags: track}
      safety: {+tags: safety}
      driving: {+tags: driving}
      railway: {+tags: railway}
    marts:
      +access: public
      # On DuckDB, publishing writes each mart as a table, so a table here would write it twice.
      +materialized: "{{ 'view' if target.type == 'duckdb' else 'table' }}"
      +contract:
        enforced: "{{ (target.type == 'duckdb') | as_bool }}"
      ops: {+schema: ops, +tags: ops}
      passengers: {+schema: passengers, +tags: passengers}
      equipment: {+schema: equipment, +tags: equipment}
      track: {+schema: track, +tags: track}
      safety: {+schema: safety, +tags: safety}
      driving: {+schema: driving, +tags: driving}
      railway: {+schema: railway, +tags: railway}
    # The folders of python_models/.
    passengers: {+schema: learned, +tags: passengers, +materialized: table}
    equipment: {+schema: learned, +tags: equipment, +materialized: table}
    track: {+schema: learned, +tags: track, +materialized: table}
    safety: {+schema: learned, +tags: safety, +materialized: table}
    driving: {+schema: learned, +tags: driving, +materialized: table}
    private:
      +schema: private

seeds:
  railhouse:
    +schema: staging
    equipment: {+tags: equipment}
    track: {+tags: track}
    safety: {+tags: safety}
