with sales as (
    select
        *,
        case when distance_km is not null then tickets else 0 end as measured_tickets
    from {{ ref('int_segment_sales') }}
    where is_valid
),

-- The median comes from counts, since an engine's own would hold every ticket in memory.
ranked as (
    select
        *,
        sum(measured_tickets) over (
            partition by origin_city, destination_city order by distance_km
        ) as tickets_up_to,
        sum(measured_tickets) over (partition by origin_city, destination_city) as all_measured
    from sales
)

select
    origin_city,
    destination_city,
    (
        min(case when 2 * tickets_up_to >= all_measured then distance_km end)
        + min(case when 2 * tickets_up_to > all_measured then distance_km end)
    ) / 2 as median_km,
    cast(sum(revenue) as decimal(38, 4)) as revenue,
    cast(sum(tickets_with_fare) as bigint) as tickets_with_fare
from ranked
group by origin_city, destination_city
