with sections as (
    select
        sections.*,
        runs.direction,
        rank() over (
            partition by sections.line_id, runs.direction, sections.cell order by sections.run_on desc nulls last
        ) as recency
    from {{ over_cells(ref('fct_safety_sections')) }} as sections
    inner join {{ ref('fct_safety_runs') }} as runs on sections.run_id = runs.run_id
)

select
    line_id,
    direction,
    cell,
    {{ worst_of('status', ['over_limit', 'unknown', 'near_limit', 'within_limit']) }} as safety_status,
    -- What cannot be judged leaves no margin to report, unless the limit is passed anyway.
    case
        when bool_or(status = 'over_limit') or not bool_or(status = 'unknown')
            then 1 - max(greatest(share_of_limit, peak / limit_value))
    end as safety_margin,
    max(run_on) as safety_run_on
from sections
where recency = 1
group by line_id, direction, cell
