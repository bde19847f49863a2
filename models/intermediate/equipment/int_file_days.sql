{{ incremental_by('int_log_files') }}

with files as {{ not_yet_built(ref('int_log_files')) }},

days as (
    select
        file_number,
        train_id,
        cab,
        cast(recorded_at as date) as recorded_date,
        count(*) as landed_rows,
        min(recorded_at) as first_recorded_at,
        max(recorded_at) as last_recorded_at,
        bool_or(recorded_at_utc <= landed_at_utc) as is_observed
    from {{ with_local_times(rows_of_files('files'), ['recorded_at_utc']) }} as timed
    group by file_number, train_id, cab, recorded_date
)

select
    days.*,
    files.history_hash
from days
inner join files on days.file_number = files.file_number
