{{ incremental_by('int_train_days') }}

with days as (
    select * from {{ not_yet_built(ref('int_day_counts')) }} as unbuilt
    where fault_rows > 0
)

select
    logs.train_id,
    logs.fault_type,
    logs.cab,
    logs.channel,
    logs.recorded_at_utc,
    logs.recorded_at,
    -- Two faults at one instant in one file both happened. What a later file says of that instant replaces both.
    bool_or(coalesce(repeats.kept_file_number = logs.file_number, true)) as is_current,
    logs.history_hash
from {{ rows_of('days') }} as logs
left join {{ ref('int_repeats') }} as repeats
    on logs.file_number = repeats.file_number and logs.row_number = repeats.row_number
where logs.fault_type is not null
group by
    logs.train_id, logs.fault_type, logs.cab, logs.channel, logs.recorded_at_utc, logs.recorded_at, logs.history_hash
