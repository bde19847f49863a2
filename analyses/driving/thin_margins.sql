-- Where is the timetable's margin too thin?
-- depends_on: {{ ref('dim_line_sections') }}
select
    section_id,
    runs,
    scheduled_seconds,
    scheduled_seconds - running_seconds_p50 as margin_at_the_median_seconds,
    scheduled_seconds - running_seconds_p90 as margin_at_p90_seconds
from driving.dim_line_sections
where running_seconds_p90 > scheduled_seconds
order by running_seconds_p90 / scheduled_seconds desc
