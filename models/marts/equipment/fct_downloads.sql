with downloads as (
    select
        days.file_number,
        days.train_id,
        days.cab,
        min(days.first_recorded_at) as first_recorded_at,
        max(days.last_recorded_at) as last_recorded_at,
        cast(sum(days.landed_rows) as bigint) as landed_rows,
        cast(sum(case when days.recorded_date < period.first_date then days.landed_rows else 0 end) as bigint)
            as misdated_rows
    from {{ ref('int_file_days') }} as days
    inner join {{ ref('int_equipment_period') }} as period on days.recorded_date <= period.as_of_date
    group by days.file_number, days.train_id, days.cab
)

select
    downloads.*,
    files.path,
    concat_ws(
        '-', downloads.train_id, nullif(downloads.cab, ''), {{ time_stamp_text('downloads.last_recorded_at') }}
    ) as regular_name
from downloads
inner join {{ ref('int_log_files') }} as files on downloads.file_number = files.file_number
