{{ incremental_by('int_passenger_histories') }}

select
    links.passenger_key,
    links.history_hash,
    links.origin_city,
    links.destination_city,
    count(*) filter (where not links.is_hidden) as rail_trips,
    count(*) filter (where links.is_hidden) as hidden_trips,
    count(*) filter (where links.has_transfer) as trips_with_transfer
from {{ ref('int_links') }} as links
inner join {{ not_yet_built(ref('int_passenger_histories')) }} as histories
    on links.history_hash = histories.history_hash
group by links.passenger_key, links.history_hash, links.origin_city, links.destination_city
