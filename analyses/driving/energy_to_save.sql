-- How much energy would the recommended mode save on each section?
-- depends_on: {{ ref('dim_driving_modes') }}
select
    modes.section_id,
    best.name as recommended,
    sum(modes.runs) as runs,
    1 - best.kwh_a_kt * sum(modes.runs) / nullif(sum(modes.kwh_a_kt * modes.runs), 0) as share_saved,
    sum((modes.energy_kwh - best.energy_kwh) * modes.runs) as kwh_saved
from driving.dim_driving_modes as modes
inner join driving.dim_driving_modes as best on modes.section_id = best.section_id and best.is_recommended
group by modes.section_id, best.name, best.kwh_a_kt
order by share_saved desc nulls last
