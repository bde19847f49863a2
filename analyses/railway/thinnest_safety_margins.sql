-- Where is the safety margin thinnest, and is work planned there?
-- depends_on: {{ ref('fct_line_health') }}
select
    line_id,
    direction,
    from_m,
    to_m,
    safety_margin,
    vibration_share_of_limit,
    due_work_probability,
    is_work_planned,
    harsh_brakings_per_100_runs
from railway.fct_line_health
where safety_margin is not null
order by safety_margin
limit 50
