with phases as (
    select
        run_key,
        {{ phase_string() }} as phases
    from {{ ref('int_run_phases') }}
    group by run_key
)

select
    runs.vehicle_id,
    runs.section_id,
    runs.started_at,
    runs.started_at_utc,
    runs.ended_at,
    runs.running_seconds,
    modes.mode_id,
    case
        when modes.run_key is null then 'no modes are known for this section and stop pattern'
        when modes.mode_id is null then 'unusual'
    end as no_mode_reason,
    runs.running_seconds - sections.scheduled_seconds as late_seconds,
    runs.stop_pattern,
    runs.stops,
    runs.standing_seconds,
    {{ key_text('runs.driver_key', 'D') }} as driver_key,
    runs.tonnage_t,
    runs.top_speed_mps,
    runs.kwh_a_kt,
    runs.kwh_a_kt * runs.tonnage_t / 1000 as energy_kwh,
    runs.departure_seconds,
    runs.open_line_seconds,
    runs.arrival_seconds,
    phases.phases,
    runs.has_unusual_signal,
    nullif(concat_ws(
        ', ',
        case when not runs.has_notch then 'coasting and the use of the notch' end,
        case when not runs.has_signals then 'whether signals held it up' end,
        case when runs.tonnage_t is null then 'its load' end
    ), '') as cannot_tell,
    runs.label,
    served.model_id
from {{ ref('int_run_facts') }} as runs
inner join {{ ref('int_line_sections') }} as sections on runs.section_id = sections.section_id
inner join phases on runs.run_key = phases.run_key
left join {{ ref('run_modes') }} as modes on runs.run_key = modes.run_key
cross join {{ ref('mode_model') }} as served
