with totals as (
    select
        count(*) as runs,
        min(known_on) as first_date,
        cast(coalesce(sum(measured_samples), 0) as bigint) as measured_samples
    from {{ ref('int_runs') }}
)

select
    period.as_of_date,
    1 + {{ days_between('totals.first_date', 'period.as_of_date') }} as history_days,
    totals.measured_samples,
    case
        when not settings.safety_estimates then 'safety.safety_estimates is off'
        when totals.runs = 0 then 'there are no runs'
    end as obstacle
from {{ ref('int_safety_period') }} as period
cross join {{ ref('stg_settings') }} as settings
cross join totals
