with displaced as (
    select repeats.*
    from {{ ref('int_repeats') }} as repeats
    inner join {{ ref('int_equipment_period') }} as period on repeats.recorded_date <= period.as_of_date
    where repeats.is_displaced
)

select
    logs.file_number,
    logs.row_number + 1 as loaded_row,
    files.path,
    kept.path as kept_path,
    logs.train_id,
    logs.cab,
    logs.channel,
    logs.recorded_at,
    logs.recorded_at_utc,
    logs.fault_type,
    concat_ws(
        '; ', null
        {% for signal in signals() %}, {{ quoted_text(signal.signal ~ '=') }} || {{ signal.raw }}{% endfor %}
    ) as signals
from {{ with_local_times(rows_of_files('displaced'), ['recorded_at_utc']) }} as logs
inner join displaced on logs.file_number = displaced.file_number and logs.row_number = displaced.row_number
inner join {{ ref('int_log_files') }} as files on logs.file_number = files.file_number
inner join {{ ref('int_log_files') }} as kept on displaced.kept_file_number = kept.file_number
