select
    period.as_of_date,
    1 + {{ days_between('period.first_date', 'period.as_of_date') }} as history_days,
    case
        when not settings.driving_modes then 'driving.driving_modes is off'
        when (select count(*) from {{ ref('int_run_groups') }}) = 0 then 'there are no runs'
    end as obstacle
from {{ ref('int_driving_period') }} as period
cross join {{ ref('stg_settings') }} as settings
