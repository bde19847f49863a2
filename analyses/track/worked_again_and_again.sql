-- Where is the same work done again and again, so that the cause lies deeper?
-- depends_on: {{ ref('dim_sections') }}
-- depends_on: {{ ref('fct_work_effects') }}
select
    marks.line_id,
    works.direction,
    marks.from_m,
    marks.to_m,
    works.work_type,
    count(*) as times_worked,
    max(works.worked_on) as last_worked_on,
    avg(works.held_days) filter (where works.outcome != 'holding') as mean_days_held
from track.dim_sections as marks
inner join track.fct_work_effects as works
    on marks.line_id = works.line_id and marks.from_m < works.to_m and marks.to_m > works.from_m
group by marks.line_id, works.direction, marks.from_m, marks.to_m, works.work_type
having count(*) > 1
order by times_worked desc, last_worked_on desc, marks.from_m asc
