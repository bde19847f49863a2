select
    passenger_key,
    cast(sum(rail_trips) as bigint) as rail_trips,
    cast(sum(hidden_trips) as bigint) as hidden_trips,
    cast(sum(trips_with_transfer) as bigint) as trips_with_transfer,
    count(*) filter (where rail_trips > 0) as segments_travelled
from {{ ref('int_passenger_segments') }}
group by passenger_key
