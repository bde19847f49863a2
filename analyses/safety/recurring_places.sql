-- Where do different vehicles pass a limit, so that the track is the cause?
-- depends_on: {{ ref('fct_safety_places') }}
select
    line_id,
    from_m,
    to_m,
    quantities,
    vehicles_alerted,
    runs_alerted,
    runs_passed,
    worst_share_of_limit,
    last_alerted_on
from safety.fct_safety_places
where vehicles_alerted > 1 and not is_out_of_range
order by worst_share_of_limit desc
