with days as (
    select
        train_id,
        min(case when not is_misdated then recorded_date end) as first_recorded_date,
        max(recorded_date) as last_recorded_date,
        cast(sum(records) as bigint) as records,
        bool_and(fault_rows = landed_rows) as has_only_faults,
        {{ stable_sum('operating_hours') }} as operating_hours
    from {{ ref('int_counted_days') }}
    group by train_id
),

trains as (
    select train_id from days
    union distinct
    select train_id from {{ ref('int_work_orders') }}
)

select
    trains.train_id,
    days.first_recorded_date,
    days.last_recorded_date,
    days.has_only_faults,
    coalesce(days.records, 0) as records,
    coalesce(days.operating_hours, 0) as operating_hours
from trains
left join days on trains.train_id = days.train_id
