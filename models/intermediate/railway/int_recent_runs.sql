with events as (
    select
        vehicle_id,
        section_id,
        started_at_utc,
        count(*) filter (where event = 'harsh_braking') as harsh_brakings,
        count(*) filter (where event = 'overspeed') as overspeeds
    from {{ ref('fct_driving_events') }}
    group by vehicle_id, section_id, started_at_utc
)

select
    runs.vehicle_id,
    runs.section_id,
    runs.started_at_utc,
    runs.late_seconds,
    runs.kwh_a_kt,
    coalesce(events.harsh_brakings, 0) as harsh_brakings,
    coalesce(events.overspeeds, 0) as overspeeds
from {{ ref('fct_section_runs') }} as runs
inner join {{ ref('int_periods') }} as periods
    on periods.domain_name = 'driving' and cast(runs.started_at as date) > periods.review_after_date
left join events
    on runs.vehicle_id = events.vehicle_id and runs.section_id = events.section_id
        and runs.started_at_utc = events.started_at_utc
