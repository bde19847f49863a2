select
    responses.run_id,
    responses.chainage_m,
    responses.speed_mps,
    responses.{{ safety_measures() | join(', responses.') }},
    under.surveyed_on,
    under.{{ geometry_measures() | join(', under.') }}
from {{ ref('int_responses') }} as responses
left join {{ ref('int_sample_geometry') }} as under
    on responses.run_id = under.run_id and responses.chainage_m = under.chainage_m
