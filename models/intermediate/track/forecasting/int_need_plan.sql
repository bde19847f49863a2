{% set shortest_past_days = 42 %}

with plan as (
    select
        period.as_of_date,
        (select min(days.measured_on) from {{ ref('section_days') }} as days) as first_date,
        (select min(works.worked_on) from {{ ref('int_section_works') }} as works) as first_worked_on,
        exists(
            select 1 from {{ ref('stg_champions') }} as champions
            where champions.task = 'need' and champions.cut_off_date <= period.as_of_date
        ) as has_champion
    from {{ ref('int_track_period') }} as period
),

measured as (
    select
        *,
        coalesce({{ days_between('first_date', 'as_of_date') }} + 1, 0) as history_days
    from plan
)

select
    measured.*,
    case
        when not settings.need_forecasts then 'track.need_forecasts is off'
        when measured.first_date is null then 'there is no usable pass'
        when measured.has_champion then null
        when measured.first_worked_on is null then 'there is no work log to learn from'
        when measured.history_days < settings.need_horizon_days + {{ shortest_past_days }}
            then concat(
                    'there is too little history: ', measured.history_days, ' days, where ',
                    settings.need_horizon_days + {{ shortest_past_days }}, ' are needed'
                )
    end as obstacle
from measured
cross join {{ ref('stg_settings') }} as settings
