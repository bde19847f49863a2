select
    vehicle_id,
    cast(recorded_at as date) as recorded_on,
    file_number,
    count(*) as events,
    bool_or(recorded_at_utc <= landed_at_utc) as is_observed,
    count(*) filter (where chainage_m is null or line_id is null) as unplaced_events,
    max(recorded_at_utc) as last_at_utc
from {{ with_local_times(ref('stg_recorder_events'), ['recorded_at_utc']) }} as events
group by vehicle_id, recorded_on, file_number
