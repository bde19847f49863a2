{% set worked_date = 'cast(coalesce(orders.closed_at, orders.opened_at) as date)' %}

with orders as (
    select
        orders.train_id,
        orders.opened_at,
        orders.opened_at_utc,
        orders.fault_type,
        orders.closed_at,
        min_by(episodes.started_at, episodes.started_at_utc) as next_episode_at,
        {{ seconds_between('min(orders.worked_at_utc)', 'min(episodes.started_at_utc)') }}
        / 86400 as days_to_next_episode
    from {{ ref('int_work_orders') }} as orders
    left join {{ ref('int_episodes') }} as episodes
        on orders.train_id = episodes.train_id and orders.worked_at_utc < episodes.started_at_utc
            and lower(orders.fault_type) in ('', lower(episodes.fault_type))
    group by orders.train_id, orders.opened_at, orders.opened_at_utc, orders.fault_type, orders.closed_at
)

select
    orders.*,
    case
        when orders.days_to_next_episode <= 7 then true
        when {{ was_logged('trains', worked_date, 7) }} then false
    end as has_repeat_in_7_days,
    case
        when orders.days_to_next_episode <= 30 then true
        when {{ was_logged('trains', worked_date, 30) }} then false
    end as has_repeat_in_30_days
from orders
inner join {{ ref('int_trains') }} as trains on orders.train_id = trains.train_id
