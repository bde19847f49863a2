with stretches as ({{ phase_stretches(ref('int_mode_points'), 'mode_id') }}
),

phases as (
    select
        mode_id,
        {{ phase_string() }} as phases
    from stretches
    group by mode_id
),

punctuality as (
    select
        runs.mode_id,
        avg(cast(runs.running_seconds <= modes.scheduled_seconds as integer)) as on_time_share
    from {{ ref('int_mode_runs') }} as runs
    inner join {{ ref('int_modes') }} as modes on runs.mode_id = modes.mode_id
    group by runs.mode_id
)

select
    modes.mode_id,
    modes.section_id,
    concat(
        upper(left(names.words, 1)),
        substring(names.words, 2),
        coalesce(' (' || nullif(row_number() over namesakes, 1) || ')', '')
    ) as name,
    phases.phases,
    modes.stop_pattern,
    modes.runs,
    {{ ratio('modes.runs', 'sum(modes.runs) over (partition by modes.section_id)') }} as share,
    modes.running_seconds_p10,
    modes.running_seconds_p50,
    modes.running_seconds_p90,
    modes.scheduled_seconds,
    punctuality.on_time_share,
    modes.kwh_a_kt,
    modes.kwh_a_kt * modes.tonnage_t / 1000 as energy_kwh,
    modes.is_recommended,
    modes.departure_seconds,
    modes.open_line_seconds,
    modes.arrival_seconds,
    examples.vehicle_id as example_vehicle_id,
    examples.started_at as example_started_at,
    served.model_id
from {{ ref('int_modes') }} as modes
inner join {{ ref('int_mode_names') }} as names on modes.mode_id = names.mode_id
inner join {{ ref('int_mode_examples') }} as examples on modes.mode_id = examples.mode_id
inner join phases on modes.mode_id = phases.mode_id
inner join punctuality on modes.mode_id = punctuality.mode_id
cross join {{ ref('mode_model') }} as served
window namesakes as (partition by modes.section_id, names.words order by modes.mode_id)
