{% set shortest_past_days = 21 %}

with plan as (
    select
        period.as_of_date,
        period.first_date,
        coalesce({{ days_between('period.first_date', 'period.as_of_date') }} + 1, 0) as history_days,
        min(champions.cut_off_date) as first_trained_date
    from {{ ref('int_equipment_period') }} as period
    left join {{ ref('stg_champions') }} as champions
        on champions.task = 'fault' and period.as_of_date >= champions.cut_off_date
    group by period.as_of_date, period.first_date
)

select
    plan.*,
    case
        when not settings.fault_forecasts then 'equipment.fault_forecasts is off'
        when plan.first_trained_date is not null then null
        when plan.history_days < settings.fault_horizon_days + {{ shortest_past_days }}
            then concat(
                    'there is too little history: ', plan.history_days, ' days, where ',
                    settings.fault_horizon_days + {{ shortest_past_days }}, ' are needed'
                )
    end as obstacle
from plan
cross join {{ ref('stg_settings') }} as settings
