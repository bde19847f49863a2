with steps as (
    select
        run_id,
        chainage_m,
        speed_mps,
        coalesce({{ safety_measures() | join(', ') }}) is not null as is_measured,
        chainage_m - lag(chainage_m) over along as step_m,
        sign(recency - lag(recency) over along) as rise
    from {{ ref('int_responses') }}
    window along as (partition by run_id order by chainage_m)
),

totals as (
    select
        run_id,
        min(chainage_m) as from_m,
        max(chainage_m) as to_m,
        count(*) as samples,
        count(*) filter (where is_measured) as measured_samples,
        median(step_m) as step_m,
        percentile_cont(0.9) within group (order by step_m) > 1.001 * median(step_m) as has_uneven_steps,
        -- Rows in no order count as up.
        case when avg(rise) < -0.5 then 'down' else 'up' end as direction,
        {{ steady('avg(speed_mps)') }} as speed_mps
    from steps
    group by run_id
)

select
    runs.*,
    totals.from_m,
    totals.to_m,
    totals.samples,
    totals.measured_samples,
    totals.step_m,
    totals.has_uneven_steps,
    coalesce(runs.given_direction, totals.direction) as direction,
    totals.speed_mps
from {{ ref('int_given_runs') }} as runs
inner join totals on runs.run_id = totals.run_id
