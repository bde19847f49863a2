select
    name,
    coalesce(line_id, '') as line_id,
    latitude,
    longitude,
    chainage_m
from {{ latest_rows(source('landing', 'track_places'), 'lower(name), line_id') }} as places
