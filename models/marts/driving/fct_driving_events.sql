select
    runs.vehicle_id,
    runs.section_id,
    runs.started_at,
    runs.started_at_utc,
    events.event,
    events.seconds,
    sections.line_id,
    events.from_m,
    events.to_m,
    case when events.event != 'harsh_braking' then events.size end as excess_mps,
    case when events.event = 'harsh_braking' then events.size end as braking_mps2,
    {{ key_text('runs.driver_key', 'D') }} as driver_key
from {{ ref('int_driving_events') }} as events
inner join {{ ref('int_run_facts') }} as runs on events.run_key = runs.run_key
inner join {{ ref('int_line_sections') }} as sections on runs.section_id = sections.section_id
