select
    vehicle_id,
    section_id,
    recorded_at as recorded_at_utc,
    lower(label) as label,
    file_number,
    row_number
from {{ source('landing', 'run_labels') }}
