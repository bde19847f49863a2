-- On which pairs do people go one way by rail and come back otherwise, and is it rising?
-- depends_on: {{ ref('dim_period') }}
-- depends_on: {{ ref('fct_monthly_competition') }}
-- The last two months are left out, since a gap shows only once the passenger travels again.
with trips as (
    select
        origin_city,
        destination_city,
        month_date,
        rail_trips,
        0 as hidden_trips
    from passengers.fct_monthly_competition
    union all
    select
        destination_city as origin_city,
        origin_city as destination_city,
        month_date,
        0 as rail_trips,
        hidden_trips
    from passengers.fct_monthly_competition
),

months as (
    select
        trips.*,
        period.as_of_date - trips.month_date <= 240 as is_recent
    from trips
    inner join passengers.dim_period as period on period.as_of_date - trips.month_date between 60 and 420
)

select
    origin_city,
    destination_city,
    sum(rail_trips) as rail_trips_out,
    sum(hidden_trips) as trips_back_otherwise,
    sum(hidden_trips) filter (where not is_recent) / nullif(sum(rail_trips) filter (where not is_recent), 0)
        as share_before,
    sum(hidden_trips) filter (where is_recent) / nullif(sum(rail_trips) filter (where is_recent), 0)
        as share_in_last_six_months
from months
group by origin_city, destination_city
having sum(hidden_trips) > 0 and sum(rail_trips) > 0
order by trips_back_otherwise desc, origin_city asc, destination_city asc
