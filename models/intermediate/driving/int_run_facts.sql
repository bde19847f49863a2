{% set points = profile_points() %}

with sections as (
    select
        sections.section_id,
        greatest(1, round({{ points }} * least(settings.station_zone_m / sections.length_m, 0.25))) as zone_points
    from {{ ref('int_line_sections') }} as sections
    cross join {{ ref('stg_settings') }} as settings
),

totals as (
    select
        profiles.run_key,
        min_by(profiles.earlier_mps, profiles.point) as entry_speed_mps,
        max_by(profiles.speed_mps, profiles.point) as exit_speed_mps,
        cast(max(profiles.seconds) filter (where profiles.point <= sections.zone_points) as double)
            as departure_seconds,
        cast(max(profiles.seconds) filter (where profiles.point <= {{ points }} - sections.zone_points) as double)
            as approach_seconds,
        {{ stable_sum('cast(profiles.kwh_a_kt as double)') }} as kwh_a_kt,
        {{ steady("avg(case when profiles.phase = 'coasting' then 1 else 0 end)") }} as coasting_share,
        {{ steady('avg(profiles.notch_range) filter (where profiles.brake = 0)') }}
            as notch_range,
        cast(-min(profiles.acceleration) as double) as braking_mps2,
        bool_or(profiles.has_unusual_signal) as has_unusual_signal
    from {{ ref('int_profiles') }} as profiles
    inner join sections on profiles.section_id = sections.section_id
    group by profiles.run_key
)

select
    runs.run_key,
    runs.vehicle_id,
    runs.section_id,
    runs.started_at,
    runs.started_at_utc,
    runs.ended_at,
    cast(runs.started_at as date) as run_on,
    runs.running_seconds,
    concat(
        {{ stop_or_pass('totals.entry_speed_mps', 'runs.starts_from_stop') }},
        '-',
        {{ stop_or_pass('totals.exit_speed_mps', 'runs.ends_at_stop') }}
    ) as stop_pattern,
    runs.stops,
    runs.standing_seconds,
    runs.driver_key,
    runs.tonnage_t,
    runs.top_speed_mps,
    runs.has_notch,
    runs.has_signals,
    totals.departure_seconds,
    totals.approach_seconds - totals.departure_seconds as open_line_seconds,
    runs.running_seconds - totals.approach_seconds as arrival_seconds,
    greatest(totals.kwh_a_kt, 0) as kwh_a_kt,
    case when runs.has_notch then totals.coasting_share end as coasting_share,
    totals.notch_range,
    totals.braking_mps2,
    totals.has_unusual_signal,
    labels.label
from {{ with_local_times(ref('int_section_runs'), ['started_at_utc', 'ended_at_utc']) }} as runs
inner join totals on runs.run_key = totals.run_key
left join {{ ref('int_labelled_runs') }} as labels on runs.run_key = labels.run_key
