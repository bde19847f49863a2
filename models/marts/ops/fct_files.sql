select
    feed,
    path,
    content_hash,
    status,
    reason,
    rows_loaded + rows_rejected as rows_read,
    rows_loaded,
    rows_rejected,
    rows_left_out,
    encoding,
    unused_columns,
    notes,
    is_in_inbox,
    has_old_settings,
    file_number,
    landed_at
from {{ with_local_times(ref('stg_files'), ['landed_at_utc']) }} as files
