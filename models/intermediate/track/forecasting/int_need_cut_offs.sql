{% set step_days, most_steps, first_days = 10, 110, 14 %}

with plan as (
    select
        plan.*,
        settings.need_horizon_days as horizon_days
    from {{ ref('int_need_plan') }} as plan
    cross join {{ ref('stg_settings') }} as settings
    where plan.obstacle is null
),

steps as (
    select
        *,
        {{ each_number(0, most_steps) }} as step
    from plan
    where not has_champion
),

past as (
    select
        *,
        {{ add_days('as_of_date', '-horizon_days - step * ' ~ step_days) }} as cut_off_date
    from steps
)

select
    'scoring' as role,
    as_of_date as cut_off_date
from plan

union all

-- Before the work log begins, no work on record does not mean that there was none.
select
    'training' as role,
    cut_off_date
from past
where {{ days_between('first_date', 'cut_off_date') }} >= {{ first_days }}
    and {{ days_between('cut_off_date', 'first_worked_on') }} <= horizon_days

union all

select
    'review' as role,
    issues.cut_off_date
from plan
inner join {{ ref('stg_issues') }} as issues on issues.task = 'need'
where {{ days_between('issues.cut_off_date', 'plan.as_of_date') }} between plan.horizon_days and plan.horizon_days + 730
