with bought as (
    select
        tickets.purchaser_key,
        tickets.passenger_key,
        tickets.is_points_redemption,
        {{ ticket_value('tickets') }} * {{ recency('tickets.departed_at_utc', 'period') }} as weight
    from {{ ref('stg_tickets') }} as tickets
    cross join {{ ref('int_passenger_period') }} as period
    where tickets.is_valid
        and tickets.departed_at_utc <= period.last_valid_at_utc
        and tickets.purchaser_key != tickets.passenger_key
)

select
    purchaser_key,
    passenger_key,
    count(*) as tickets,
    {{ stable_sum('weight') }} as weight,
    count(*) filter (where is_points_redemption) as points_tickets,
    {{ stable_sum('(case when is_points_redemption then weight end)') }} as points_weight
from bought
group by purchaser_key, passenger_key
