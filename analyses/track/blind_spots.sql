-- How much of each line has been measured lately?
-- depends_on: {{ ref('fct_section_outlook') }}
select
    line_id,
    direction,
    sum(to_m - from_m) / 1000 as length_km,
    sum(case when status = 'unknown' then to_m - from_m else 0 end) / 1000 as unmeasured_km,
    sum(case when status = 'over_limit' then to_m - from_m else 0 end) / 1000 as over_the_limit_km
from track.fct_section_outlook
group by line_id, direction
order by unmeasured_km desc, line_id asc, direction asc
