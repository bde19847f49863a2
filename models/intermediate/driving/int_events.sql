{% set held = ['notch', 'signal_aspect', 'brake_pipe_kpa', 'driver_key', 'tonnage_t'] %}

with placed as (
    select
        events.vehicle_id,
        events.recorded_at_utc,
        coalesce(matched.line_id, events.line_id) as line_id,
        coalesce(matched.chainage_m, events.chainage_m) as chainage_m,
        coalesce(events.speed_mps, matched.speed_mps) as speed_mps,
        events.{{ held | join(', events.') }},
        {{ landing_order('events.') }} as recency
    from {{ ref('stg_recorder_events') }} as events
    cross join {{ ref('int_driving_period') }} as period
    left join {{ ref('matched_events') }} as matched
        on events.file_number = matched.file_number and events.row_number = matched.row_number
    where events.recorded_at_utc <= period.last_at_utc
),

usable as (
    select * from placed
    where line_id is not null and chainage_m is not null
),

{{ single_and_several('usable', ['vehicle_id', 'recorded_at_utc']) }}

select
    vehicle_id,
    recorded_at_utc,
    line_id,
    speed_mps,
    {{ held | join(', ') }},
    chainage_m
from single
union all
select
    vehicle_id,
    recorded_at_utc,
    max_by(line_id, recency) as line_id,
    {% for name in ['speed_mps'] + held %}
        max_by({{ name }}, recency) filter (where {{ name }} is not null) as {{ name }},
    {% endfor %}
    max_by(chainage_m, recency) as chainage_m
from several
group by vehicle_id, recorded_at_utc
