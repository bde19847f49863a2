-- Which runs have estimates that cannot be trusted, and why?
-- depends_on: {{ ref('fct_safety_runs') }}
select
    run_on,
    run_id,
    vehicle_id,
    out_of_range_share,
    out_of_range_reason,
    geometry_share
from safety.fct_safety_runs
where out_of_range_share > 0 or status = 'unknown'
order by out_of_range_share desc nulls last
