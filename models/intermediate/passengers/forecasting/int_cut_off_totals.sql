select
    cut_off_date,
    passenger_key,
    cast(sum(rail_trips) as bigint) as all_rail_trips,
    cast(sum(hidden_trips) as bigint) as all_hidden_trips,
    {{ stable_sum('faded_rail_trips') }} as faded_all_rail_trips,
    {{ stable_sum('faded_hidden_trips') }} as faded_all_hidden_trips
from {{ ref('int_cut_off_segments') }}
group by cut_off_date, passenger_key
