select
    origin_city,
    destination_city,
    {{ month_of('departed_at') }} as month_date,
    distance_km,
    is_valid,
    count(*) as tickets,
    count(fare) as tickets_with_fare,
    cast(sum(fare) as decimal(38, 4)) as revenue
from {{ with_local_times(ref('int_tickets'), ['departed_at_utc']) }} as timed
group by origin_city, destination_city, month_date, distance_km, is_valid
