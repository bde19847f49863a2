-- Where is the safety margin thin, with no work planned?
-- depends_on: {{ ref('fct_line_health') }}
select
    line_id,
    direction,
    from_m,
    to_m,
    safety_margin,
    vibration_share_of_limit,
    due_work_probability,
    harsh_brakings_per_100_runs
from railway.fct_line_health
where safety_margin < 0.2 and not is_work_planned
order by safety_margin
