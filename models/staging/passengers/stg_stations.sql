select
    station_id,
    name as station_name,
    coalesce(city, station_id) as city,
    latitude,
    longitude
from {{ latest_rows(source('landing', 'stations'), 'station_id') }} as stations
