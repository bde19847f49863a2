-- Which sections are still within their limit, but closest to it?
-- depends_on: {{ ref('fct_safety_sections') }}
select
    line_id,
    from_m,
    to_m,
    measure,
    max(peak / limit_value) as worst_share_of_limit,
    count(*) as runs
from safety.fct_safety_sections
where status != 'unknown'
group by line_id, from_m, to_m, measure
having not bool_or(status = 'over_limit')
order by worst_share_of_limit desc
limit 50
