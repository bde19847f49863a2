with plans as (
    select
        *,
        -- Groups go month by month. Lapses go week by week, or more sparsely in a long history.
        case when task = 'group' then 30 when spare_days > 182 then 14 else 7 end as step_days
    from {{ ref('int_forecast_plans') }}
    where obstacle is null
),

steps as (
    select
        *,
        {{ each_number(0, "case when task = 'group' then 17 else 39 end") }} as step
    from plans
    where not has_champion
)

select
    task,
    'scoring' as role,
    as_of_date as cut_off_date
from plans

union all

select
    task,
    'training' as role,
    {{ add_days('covered_to_date', '-horizon_days - step * step_days') }} as cut_off_date
from steps
where step * step_days <= spare_days

union all

select
    plans.task,
    'review' as role,
    issues.cut_off_date
from plans
inner join {{ ref('stg_issues') }} as issues on plans.task = issues.task
where {{ days_between('issues.cut_off_date', 'plans.covered_to_date') }}
    between plans.horizon_days and plans.horizon_days + 730
