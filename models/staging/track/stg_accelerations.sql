select
    pass_id,
    coalesce(sensor_id, '') as sensor_id,
    recorded_at as recorded_at_utc,
    x_mps2,
    y_mps2,
    z_mps2,
    file_number,
    row_number
from {{ source('landing', 'accelerations') }}
