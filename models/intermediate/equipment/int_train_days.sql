select
    days.train_id,
    days.recorded_date,
    bool_or(days.is_observed) as is_observed,
    bit_xor(
        {{ hash_of('days.train_id, days.cab, days.recorded_date, files.history_hash, files.rules_hash') }}
    ) as history_hash
from {{ ref('int_file_days') }} as days
inner join {{ ref('int_log_files') }} as files on days.file_number = files.file_number
group by days.train_id, days.recorded_date
