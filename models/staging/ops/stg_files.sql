select
    file_number,
    feed,
    path,
    content_hash,
    status,
    reason,
    rows_loaded,
    rows_rejected,
    rows_left_out,
    encoding,
    unused_columns,
    notes,
    is_in_inbox,
    has_old_settings,
    landed_at as landed_at_utc
from {{ source('landing', 'files') }}
