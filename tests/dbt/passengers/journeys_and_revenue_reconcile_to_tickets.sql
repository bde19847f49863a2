with sold as (
    select
        count(*) as journeys,
        coalesce(sum(tickets.fare), 0) as revenue
    from {{ ref('stg_tickets') }} as tickets
    cross join {{ ref('int_passenger_period') }} as period
    where tickets.is_valid and tickets.departed_at_utc <= period.last_valid_at_utc
),

reported as (
    select
        coalesce(sum(journeys), 0) as journeys,
        coalesce(sum(revenue), 0) as revenue
    from {{ ref('fct_monthly_journeys') }}
)

select sold.*
from sold
cross join reported
where sold.journeys != reported.journeys or sold.revenue != reported.revenue
