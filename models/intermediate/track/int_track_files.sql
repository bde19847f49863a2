select
    files.file_number,
    {{ hash_of('files.file_number, files.content_hash, files.landed_at_utc, settings.definitions_digest') }}
        as history_hash
from {{ ref('stg_files') }} as files
cross join {{ ref('stg_settings') }} as settings
where files.feed in ('vehicle_positions', 'accelerations') and files.rows_loaded > 0
