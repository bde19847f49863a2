select
    origin_city,
    destination_city,
    distance_km,
    distance_source,
    passengers,
    rail_trips,
    hidden_trips,
    {{ competition_columns('rail_trips', 'hidden_trips') }},
    fare as mean_fare,
    fare_source,
    cast(hidden_trips * fare as decimal(38, 4)) as revenue_at_stake
from {{ ref('int_segments') }}
