select
    vehicle_id,
    recorded_at as recorded_at_utc,
    line_id,
    chainage_m,
    abs(speed_mps) as speed_mps,
    notch,
    lower(signal_aspect) as signal_aspect,
    brake_pipe_kpa,
    driver_key,
    tonnage_t,
    latitude,
    longitude,
    file_number,
    row_number,
    landed_at as landed_at_utc
from {{ source('landing', 'recorder_events') }}
