with legs as (
    select
        legs.pass_id,
        legs.stretch_number,
        avg(aligned.correlation) as correlation,
        avg(aligned.lag_seconds) as clock_lag_seconds,
        bool_and(aligned.is_refined) as is_refined
    from {{ ref('int_legs') }} as legs
    inner join {{ ref('aligned_legs') }} as aligned on legs.history_hash = aligned.history_hash
    group by legs.pass_id, legs.stretch_number
)

select
    stretches.pass_id,
    stretches.stretch_number,
    stretches.started_at,
    stretches.ended_at,
    stretches.reason,
    stretches.line_id,
    stretches.direction,
    stretches.from_m,
    stretches.to_m,
    stretches.fixes,
    stretches.wild_fixes,
    stretches.bridged_seconds,
    stretches.scatter_m,
    stretches.icp_shift_m,
    legs.is_refined,
    legs.correlation,
    legs.clock_lag_seconds
from {{ ref('int_stretches') }} as stretches
left join legs on stretches.pass_id = legs.pass_id and stretches.stretch_number = legs.stretch_number
