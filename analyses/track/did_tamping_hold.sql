-- Did last quarter's tamping hold?
-- depends_on: {{ ref('dim_track_period') }}
-- depends_on: {{ ref('fct_work_effects') }}
-- The three months up to a month ago, so that each work has been measured since.
select
    works.worked_on,
    works.line_id,
    works.direction,
    works.from_m,
    works.to_m,
    works.outcome,
    works.improvement,
    works.held_days
from track.fct_work_effects as works
inner join track.dim_track_period as period on period.as_of_date - works.worked_on between 30 and 120
where works.work_type = 'tamping'
order by works.improvement asc nulls last
