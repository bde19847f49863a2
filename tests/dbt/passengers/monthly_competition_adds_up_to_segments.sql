with monthly as (
    select
        origin_city,
        destination_city,
        sum(rail_trips) as rail_trips,
        sum(hidden_trips) as hidden_trips
    from {{ ref('fct_monthly_competition') }}
    group by origin_city, destination_city
)

select segments.*
from {{ ref('fct_segment_competition') }} as segments
left join monthly
    on segments.origin_city = monthly.origin_city and segments.destination_city = monthly.destination_city
where monthly.rail_trips is distinct from segments.rail_trips
    or abs(monthly.hidden_trips - segments.hidden_trips) > 0.001
