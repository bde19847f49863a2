with still as (
    select
        *,
        -- Events are numbered in twos. A train can also be moved while its recorder is off.
        case
            when event_number - lag(event_number) over in_order <= 2 and line_id = lag(line_id) over in_order
                and abs(chainage_m - lag(chainage_m) over in_order) < 200 then 0
            else 1
        end as is_new
    from {{ ref('int_spans') }}
    where speed_mps < {{ standing_mps() }}
    window in_order as (partition by vehicle_id order by event_number)
),

numbered as (
    select
        *,
        sum(is_new) over (partition by vehicle_id order by event_number) as stop_number
    from still
)

select
    vehicle_id,
    line_id,
    min(event_number) as first_event,
    max(event_number) as last_event,
    median(chainage_m) as chainage_m,
    min(second) as from_second,
    max(moves_second) as to_second,
    bool_or(is_first or is_last) as is_end
from numbered
group by vehicle_id, line_id, stop_number
