select
    months.origin_city,
    months.destination_city,
    months.month_date,
    months.rail_trips,
    months.hidden_trips,
    {{ competition_columns('months.rail_trips', 'months.hidden_trips') }},
    cast(months.hidden_trips * segments.fare as decimal(38, 4)) as revenue_at_stake
from {{ ref('int_monthly_trips') }} as months
inner join {{ ref('int_segments') }} as segments
    on months.origin_city = segments.origin_city and months.destination_city = segments.destination_city
