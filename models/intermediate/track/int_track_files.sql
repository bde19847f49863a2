select
    files.file_number,
    {{ file_history('files') }} as history_hash
from {{ ref('stg_files') }} as files
cross join {{ ref('stg_settings') }} as settings
where files.feed in ('vehicle_positions', 'accelerations') and files.rows_loaded > 0
