with followed as (
    select
        alerts.as_of_date,
        alerts.train_id,
        alerts.fault_type,
        alerts.probability,
        min(episodes.started_at) as episode_at,
        bool_or(episodes.fault_type = alerts.fault_type) as is_same_type,
        {{ days_between('alerts.as_of_date', 'min(episodes.started_date)') }} as lead_days,
        alerts.model_id
    from {{ ref('fct_fault_alerts') }} as alerts
    cross join {{ ref('stg_settings') }} as settings
    left join {{ ref('int_episodes') }} as episodes
        on alerts.train_id = episodes.train_id
            and {{ days_between('alerts.as_of_date', 'episodes.started_date') }}
            between 1 and settings.fault_horizon_days
    group by alerts.as_of_date, alerts.train_id, alerts.fault_type, alerts.probability, alerts.model_id
),

judged as (
    select
        followed.*,
        case
            when followed.episode_at is not null then 'fault'
            when {{ was_logged('trains', 'followed.as_of_date', 'settings.fault_horizon_days') }} then 'no_fault'
            else 'open'
        end as outcome,
        exists(
            select 1 from {{ ref('int_work_orders') }} as orders
            where orders.train_id = followed.train_id
                and {{ days_between('followed.as_of_date', 'cast(orders.opened_at as date)') }}
                between 0 and settings.fault_horizon_days
                and coalesce(orders.opened_at < followed.episode_at, true)
        ) as was_worked_on
    from followed
    left join {{ ref('int_trains') }} as trains on followed.train_id = trains.train_id
    cross join {{ ref('stg_settings') }} as settings
),

-- An alert is listed on one day only, but stands until its train is worked on, fails, or gets through the week.
lasting as (
    select
        judged.train_id,
        max(judged.as_of_date) as as_of_date
    from judged
    cross join {{ ref('int_equipment_period') }} as period
    cross join {{ ref('stg_settings') }} as settings
    where {{ days_between('judged.as_of_date', 'period.as_of_date') }} < settings.fault_horizon_days
        and (judged.as_of_date = period.as_of_date or (judged.outcome = 'open' and not judged.was_worked_on))
    group by judged.train_id
)

select
    judged.*,
    lasting.train_id is not null as is_standing
from judged
left join lasting on judged.train_id = lasting.train_id and judged.as_of_date = lasting.as_of_date
