select
    orders.train_id,
    orders.fault_type,
    orders.opened_at,
    orders.opened_at_utc,
    case when cast(orders.closed_at as date) <= period.as_of_date then orders.closed_at end as closed_at,
    -- Many systems export no closing time.
    case
        when
            cast(orders.closed_at as date) <= period.as_of_date
            then greatest(orders.closed_at_utc, orders.opened_at_utc)
        else orders.opened_at_utc
    end as worked_at_utc
from {{ with_local_times(ref('stg_work_orders'), ['opened_at_utc', 'closed_at_utc']) }} as orders
inner join {{ ref('int_equipment_period') }} as period on cast(orders.opened_at as date) <= period.as_of_date
