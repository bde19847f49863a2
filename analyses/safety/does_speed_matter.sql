-- Do the forces rise with speed?
-- depends_on: {{ ref('fct_safety_runs') }}
-- depends_on: {{ ref('fct_safety_sections') }}
select
    runs.line_id,
    sections.measure,
    10 * round(3.6 * runs.speed_mps / 10) as about_kmh,
    count(distinct runs.run_id) as runs,
    avg(sections.peak / sections.limit_value) as mean_peak_share_of_limit
from safety.fct_safety_sections as sections
inner join safety.fct_safety_runs as runs on sections.run_id = runs.run_id
where sections.status != 'unknown' and sections.out_of_range_samples = 0
group by 1, 2, 3
order by 1, 2, 3
