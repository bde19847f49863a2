with period as (
    select
        coalesce(
            settings.as_of,
            (
                select max(days.recorded_on) from {{ ref('int_event_days') }} as days
                where days.is_observed
            )
        ) as as_of_date
    from {{ ref('stg_settings') }} as settings
)

select
    period.as_of_date,
    min(days.recorded_on) as first_date,
    max(days.last_at_utc) as last_at_utc
from period
left join {{ ref('int_event_days') }} as days on period.as_of_date >= days.recorded_on
group by period.as_of_date
