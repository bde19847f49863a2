select
    origin_city,
    destination_city,
    month_date,
    cast(sum(case when is_valid then tickets else 0 end) as bigint) as journeys,
    cast(sum(case when is_valid then revenue end) as decimal(38, 4)) as revenue,
    cast(sum(case when is_valid then tickets - tickets_with_fare else 0 end) as bigint) as journeys_without_fare,
    {{ stable_sum('(case when is_valid then tickets * distance_km end)') }} as passenger_km,
    cast(sum(case when is_valid then 0 else tickets end) as bigint) as refunded_tickets
from {{ ref('int_segment_sales') }}
group by origin_city, destination_city, month_date
