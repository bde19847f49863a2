{% set longest_gap_seconds = 240 %}

with fixes as (
    select
        events.*,
        case
            when {{ seconds_between('lag(events.recorded_at_utc) over in_order', 'events.recorded_at_utc') }}
                <= {{ longest_gap_seconds }} then 0
            else 1
        end as is_first
    from {{ ref('stg_recorder_events') }} as events
    cross join {{ ref('int_driving_period') }} as period
    where (events.chainage_m is null or events.line_id is null)
        and events.latitude is not null and events.longitude is not null
        and events.recorded_at_utc <= period.last_at_utc
    window in_order as (partition by events.vehicle_id order by events.recorded_at_utc)
)

select
    vehicle_id,
    sum(is_first) over (partition by vehicle_id order by recorded_at_utc) as spell,
    recorded_at_utc,
    latitude,
    longitude,
    speed_mps,
    file_number,
    row_number
from fixes
