select
    section_id,
    line_id,
    from_m,
    to_m,
    nullif(speed_limit_mps, 0) as speed_limit_mps,
    nullif(scheduled_seconds, 0) as scheduled_seconds
from {{ latest_rows(source('landing', 'line_sections'), 'section_id') }} as latest
