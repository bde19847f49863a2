{# A recorder that loses its clock starts again at 1970, 2000 or the like. #}
{% set clock_reset_days = 3 * 365 %}

with latest as (
    select
        coalesce(
            as_of,
            (
                select max(days.recorded_date) from {{ ref('int_train_days') }} as days
                where days.is_observed
            ),
            (
                select cast(max(orders.opened_at) as date)
                from {{ with_local_times(ref('stg_work_orders'), ['opened_at_utc']) }} as orders
                where orders.opened_at_utc <= orders.landed_at_utc
            )
        ) as as_of_date
    from {{ ref('stg_settings') }}
),

days as (
    select
        days.recorded_date,
        lag(days.recorded_date) over (order by days.recorded_date) as previous_date
    from {{ ref('int_train_days') }} as days
    inner join latest on days.recorded_date <= latest.as_of_date
    group by days.recorded_date
)

select
    latest.as_of_date,
    (
        select max(days.recorded_date) from days
        where coalesce({{ days_between('days.previous_date', 'days.recorded_date') }} > {{ clock_reset_days }}, true)
    ) as first_date
from latest
