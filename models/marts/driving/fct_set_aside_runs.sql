select
    runs.vehicle_id,
    runs.section_id,
    runs.started_at,
    runs.started_at_utc,
    runs.running_seconds,
    runs.reason
from {{ with_local_times(ref('int_judged_passages'), ['started_at_utc']) }} as runs
where runs.reason is not null
