-- Which pairs gained or lost the most journeys, in the last three months against the three before?
-- depends_on: {{ ref('dim_period') }}
-- depends_on: {{ ref('fct_monthly_journeys') }}
-- By whole months, so the month that is under way is left out.
with latest as (
    select date_trunc('month', as_of_date + 1) as month_date from passengers.dim_period
),

quarters as (
    select
        journeys.origin_city,
        journeys.destination_city,
        sum(case when journeys.month_date >= latest.month_date - interval '3 months' then journeys.journeys else 0 end)
            as last_quarter,
        sum(case when journeys.month_date < latest.month_date - interval '3 months' then journeys.journeys else 0 end)
            as quarter_before
    from passengers.fct_monthly_journeys as journeys
    inner join latest
        on journeys.month_date < latest.month_date and journeys.month_date >= latest.month_date - interval '6 months'
    group by journeys.origin_city, journeys.destination_city
)

select
    *,
    last_quarter - quarter_before as journeys_gained
from quarters
order by abs(last_quarter - quarter_before) desc, origin_city asc, destination_city asc
