select
    utc_date,
    offset_seconds,
    changes_at_utc,
    later_offset_seconds
from {{ source('landing', 'utc_offsets') }}
