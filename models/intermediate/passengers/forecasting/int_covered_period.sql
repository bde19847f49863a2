with days as (
    select
        ticket_days.departed_date,
        ticket_days.valid_tickets,
        {{ days_between('period.first_date', 'ticket_days.departed_date') }} as day_number
    from {{ ref('int_ticket_days') }} as ticket_days
    inner join {{ ref('int_passenger_period') }} as period on ticket_days.departed_date <= period.as_of_date
    where ticket_days.valid_tickets > 0
),

weeks as (
    select
        departed_date,
        sum(valid_tickets) over (order by day_number range between 6 preceding and current row) as week_before,
        sum(valid_tickets) over (order by day_number range between current row and 6 following) as week_after
    from days
),

usual as (
    select median(week_before) as tickets
    from weeks
)

select
    min(case when weeks.week_after >= usual.tickets / 20 then weeks.departed_date end) as first_date,
    max(case when weeks.week_before >= usual.tickets / 3 then weeks.departed_date end) as last_date
from weeks
cross join usual
