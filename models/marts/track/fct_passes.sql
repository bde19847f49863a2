with stretches as (
    select
        pass_id,
        cast(coalesce(sum(fixes - wild_fixes) filter (where reason is null), 0) as bigint) as fixes_used,
        {{ stable_sum('coalesce(to_m - from_m, 0)') }} as matched_m,
        max_by(reason, fixes * 1e4 - stretch_number) filter (where reason is not null) as reason,
        max_by(line_id, to_m - from_m) as line_id,
        max_by(direction, to_m - from_m) as direction,
        max(scatter_m) as scatter_m,
        bool_and(is_refined) as is_refined
    from {{ ref('fct_pass_stretches') }}
    group by pass_id
),

binned as (
    select
        pass_id,
        bool_or(problem is null) as is_used,
        min(problem) as problem
    from {{ ref('int_leg_quality') }}
    group by pass_id
),

sensors as (
    select
        history_hash,
        bool_or(is_dense) as is_dense,
        bool_or(is_alive) as is_alive
    from {{ ref('int_pass_sensors') }}
    group by history_hash
)

select
    passes.pass_id,
    passes.vehicle_id,
    passes.started_at,
    stretches.line_id,
    stretches.direction,
    case when binned.is_used then 'used' when stretches.matched_m > 0 then 'matched' else 'dropped' end as status,
    case
        when binned.is_used then null
        when binned.problem is not null then binned.problem
        when passes.fixes = 0 then 'it has no GPS fixes'
        when stretches.matched_m = 0 then stretches.reason
        when passes.samples = 0 then 'it has no accelerations'
        when not sensors.is_dense then 'its samples have under 10 distinct times a second'
        when not sensors.is_alive then 'its accelerations never change'
        else 'it has no samples at the times of its fixes; check the time zones'
    end as reason,
    passes.fixes,
    coalesce(stretches.fixes_used, 0) as fixes_used,
    passes.samples,
    coalesce(stretches.matched_m, 0) as matched_m,
    stretches.scatter_m,
    stretches.is_refined
from {{ ref('int_passes') }} as passes
inner join
    {{ ref('int_track_period') }} as period
    on coalesce(cast(passes.started_at as date) <= period.as_of_date, true)
left join stretches on passes.pass_id = stretches.pass_id
left join binned on passes.pass_id = binned.pass_id
left join sensors on passes.samples_hash = sensors.history_hash
