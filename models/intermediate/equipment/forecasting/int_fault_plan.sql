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
),

-- One train's early download, or its wrong clock, must not settle days that the fleet has not reached.
fronts as (
    select
        trains.last_recorded_date,
        row_number() over (order by trains.last_recorded_date desc) as place,
        count(*) over () as trains
    from {{ ref('int_trains') }} as trains
    inner join plan on {{ days_between('trains.last_recorded_date', 'plan.as_of_date') }} < 365
)

select
    plan.*,
    (
        select max(fronts.last_recorded_date) from fronts
        where fronts.place >= least(fronts.trains, greatest(2, fronts.trains / 20))
    ) as settled_date,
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
