select
    pass_id,
    vehicle_id,
    recorded_at as recorded_at_utc,
    latitude,
    longitude,
    speed_mps,
    file_number,
    row_number,
    landed_at as landed_at_utc
from {{ source('landing', 'vehicle_positions') }}
