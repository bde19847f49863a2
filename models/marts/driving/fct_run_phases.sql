select
    runs.vehicle_id,
    runs.section_id,
    runs.started_at,
    runs.started_at_utc,
    phases.phase_number,
    phases.phase,
    phases.from_m,
    phases.to_m,
    phases.seconds
from {{ ref('int_run_phases') }} as phases
inner join {{ ref('int_run_facts') }} as runs on phases.run_key = runs.run_key
