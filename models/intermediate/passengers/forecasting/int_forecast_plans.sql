{% set shortest_past_days = 28 %}

with tasks as (
    select
        'group' as task,
        group_horizon_days as horizon_days
    from {{ ref('stg_settings') }}

    union all

    select
        'lapse' as task,
        lapse_horizon_days as horizon_days
    from {{ ref('stg_settings') }}
),

plans as (
    select
        tasks.task,
        tasks.horizon_days,
        period.as_of_date,
        covered.last_date as covered_to_date,
        coalesce({{ days_between('covered.first_date', 'covered.last_date') }} + 1, 0) as history_days,
        count(champions.task) > 0 as has_champion
    from tasks
    cross join {{ ref('int_passenger_period') }} as period
    cross join {{ ref('int_covered_period') }} as covered
    left join {{ ref('stg_champions') }} as champions
        on tasks.task = champions.task and period.as_of_date >= champions.cut_off_date
    group by tasks.task, tasks.horizon_days, period.as_of_date, covered.first_date, covered.last_date
)

select
    plans.*,
    -- How far back cut-offs can go beyond the newest whose outcome is known.
    plans.history_days - plans.horizon_days - {{ shortest_past_days }} as spare_days,
    case
        when not settings.forecasts then 'passengers.forecasts is off'
        when not plans.has_champion and plans.history_days < plans.horizon_days + {{ 2 * shortest_past_days }}
            then concat(
                    'there is too little history: ', plans.history_days, ' days, where ',
                    plans.horizon_days + {{ 2 * shortest_past_days }}, ' are needed'
                )
    end as obstacle
from plans
cross join {{ ref('stg_settings') }} as settings
