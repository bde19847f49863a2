-- Which sections will reach the vibration limit first?
-- depends_on: {{ ref('fct_section_outlook') }}
select
    line_id,
    direction,
    from_m,
    to_m,
    vertical_mps2,
    limit_mps2,
    crossing_date,
    earliest_date,
    latest_date
from track.fct_section_outlook
where crossing_date is not null
order by crossing_date asc, vertical_mps2 desc
limit 50
