with placed as (
    select
        runs.*,
        modes.mode_id,
        case when events.run_key is null then 0 else 1 end as reaccelerations,
        not coalesce(runs.has_unusual_signal, false) as is_clear
    from {{ ref('int_run_facts') }} as runs
    inner join {{ ref('run_modes') }} as modes on runs.run_key = modes.run_key
    left join {{ ref('int_driving_events') }} as events
        on runs.run_key = events.run_key and events.event = 'reacceleration'
    where modes.mode_id is not null
)

select
    *,
    -- A mode is described by the runs that no signal held up, if it has any.
    is_clear or not bool_or(is_clear) over (partition by mode_id) as is_telling
from placed
