select
    purchaser_key,
    passenger_key,
    count(*) as tickets,
    {{ stable_sum('weight') }} as weight,
    count(*) filter (where is_points_redemption) as points_tickets,
    {{ stable_sum('(case when is_points_redemption then weight end)') }} as points_weight
from {{ ref('int_weighted_tickets') }}
where purchaser_key != passenger_key
group by purchaser_key, passenger_key
