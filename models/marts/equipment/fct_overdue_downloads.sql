with cabs as (
    select
        days.train_id,
        days.cab,
        max(days.last_recorded_at) as last_recorded_at
    from {{ ref('int_file_days') }} as days
    inner join {{ ref('int_equipment_period') }} as period on days.recorded_date <= period.as_of_date
    group by days.train_id, days.cab
),

silent as (
    select
        trains.train_id,
        coalesce(cabs.cab, '') as cab,
        cabs.last_recorded_at,
        {{ days_between('cast(cabs.last_recorded_at as date)', 'period.as_of_date') }} as silent_days
    from {{ ref('int_trains') }} as trains
    left join cabs on trains.train_id = cabs.train_id
    cross join {{ ref('int_equipment_period') }} as period
)

select silent.*
from silent
inner join {{ ref('stg_settings') }} as settings on coalesce(silent.silent_days >= settings.overdue_download_days, true)
