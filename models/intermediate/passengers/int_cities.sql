-- Longitudes are averaged as directions, for a city that straddles the 180th meridian.
select
    city,
    avg(latitude) as latitude,
    degrees(atan2(avg(sin(radians(longitude))), avg(cos(radians(longitude))))) as longitude
from {{ ref('stg_stations') }}
where latitude is not null and longitude is not null
group by city
