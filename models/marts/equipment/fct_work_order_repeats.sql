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
    {% for days in [7, 30] %}
        case
            when orders.days_to_next_episode <= {{ days }} then true
            when trains.first_recorded_date > {{ worked_date }} then null
            when {{ days_between(worked_date, 'trains.last_recorded_date') }} >= {{ days }} then false
        end as has_repeat_in_{{ days }}_days{{ ',' if not loop.last }}
    {% endfor %}
from orders
inner join {{ ref('int_trains') }} as trains on orders.train_id = trains.train_id
