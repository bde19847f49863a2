-- At what time of day do runs take too long?
-- depends_on: {{ ref('fct_section_runs') }}
select
    section_id,
    extract(hour from started_at) as hour_of_day,
    count(*) as runs,
    avg(case when late_seconds > 0 then 1 else 0 end) as late_share,
    avg(late_seconds) as mean_late_seconds
from driving.fct_section_runs
where late_seconds is not null
group by section_id, hour_of_day
order by late_share desc, runs desc
