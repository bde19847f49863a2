with shared as (
    select
        companions.*,
        companions.shared_value * {{ recency('companions.departed_at_utc', 'period') }} as weight
    from {{ ref('int_companions') }} as companions
    cross join {{ ref('int_passenger_period') }} as period
    where companions.departed_at_utc <= period.last_valid_at_utc
)

select
    passenger_key,
    companion_key,
    cast(sum(tickets) as bigint) as tickets,
    {{ stable_sum('weight') }} as weight
from shared
group by passenger_key, companion_key
