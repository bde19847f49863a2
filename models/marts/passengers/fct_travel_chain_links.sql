select
    {{ key_text('links.passenger_key') }} as passenger_key,
    links.link_number,
    links.origin_city,
    links.destination_city,
    links.is_hidden,
    links.has_transfer,
    case when not links.is_hidden then links.earliest_at end as departed_at,
    case when not links.is_hidden then links.latest_at end as arrived_at,
    case when links.is_hidden then cast(links.earliest_at as date) end as earliest_date,
    case when links.is_hidden then cast(links.latest_at as date) end as latest_date,
    segments.distance_km
from {{ with_local_times(ref('int_links'), ['earliest_at_utc', 'latest_at_utc']) }} as links
inner join {{ ref('int_segments') }} as segments
    on links.origin_city = segments.origin_city and links.destination_city = segments.destination_city
