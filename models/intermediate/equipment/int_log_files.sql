select
    files.file_number,
    files.path,
    {{ file_history('files') }} as history_hash,
    -- A signal that later firmware adds changes nothing for earlier files.
    (
        select bit_xor(signals.rule_hash) from {{ ref('int_signals') }} as signals
        where signals.first_file_number <= files.file_number
    ) as rules_hash
from {{ ref('stg_files') }} as files
cross join {{ ref('stg_settings') }} as settings
where files.feed = 'equipment_logs' and files.rows_loaded > 0
