with logged as (
    select
        replace(train_id, '_', '-') as spelling,
        min(train_id) as train_id
    from {{ ref('int_train_days') }}
    group by spelling
),

orders as (
    select
        -- A file's name cannot tell ET_423 from ET-423.
        coalesce(logged.train_id, orders.train_id) as train_id,
        orders.fault_type,
        orders.opened_at,
        orders.opened_at_utc,
        max(case when cast(orders.closed_at as date) <= period.as_of_date then orders.closed_at end) as closed_at,
        max(case when cast(orders.closed_at as date) <= period.as_of_date then orders.closed_at_utc end)
            as closed_at_utc
    from {{ with_local_times(ref('stg_work_orders'), ['opened_at_utc', 'closed_at_utc']) }} as orders
    inner join {{ ref('int_equipment_period') }} as period on cast(orders.opened_at as date) <= period.as_of_date
    left join logged on replace(orders.train_id, '_', '-') = logged.spelling
    group by all
)

select
    *,
    -- Many systems export no closing time, or only a date. Work on a date is done by the end of it.
    {{ from_microseconds(microseconds('greatest(closed_at_utc, opened_at_utc)') ~ " + case
        when greatest(closed_at, opened_at) = date_trunc('day', greatest(closed_at, opened_at)) then 86399999999 else 0
    end") }} as worked_at_utc
from orders
