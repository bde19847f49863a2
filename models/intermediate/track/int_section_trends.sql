{% set longest_days = 365 %}

with resets as (
    select
        line_id,
        direction,
        section,
        worked_on as reset_on
    from {{ ref('int_section_works') }}

    union all

    select
        line_id,
        direction,
        {{ each_number('from_section', 'to_section') }} as section,
        last_before_date as reset_on
    from {{ ref('int_changes') }}
),

last_resets as (
    select
        line_id,
        direction,
        section,
        max(reset_on) as reset_on
    from resets
    group by line_id, direction, section
),

readings as (
    select
        days.line_id,
        days.direction,
        days.section,
        last_resets.reset_on,
        exp(days.level_z) as rms,
        {{ days_between('period.as_of_date', 'days.measured_on') }} as day
    from {{ ref('section_days') }} as days
    cross join {{ ref('int_track_period') }} as period
    left join last_resets on {{ same_section('days', 'last_resets') }}
    where days.level_z is not null and coalesce(days.measured_on > last_resets.reset_on, true)
        and {{ days_between('days.measured_on', 'period.as_of_date') }} < {{ longest_days }}
),

sums as (
    select
        line_id,
        direction,
        section,
        reset_on,
        count(*) as readings,
        max(day) as last_day,
        avg(day) as mean_day,
        {{ steady('avg(rms)') }} as mean_rms,
        {{ steady('count(*) * var_pop(day)') }} as day_squares,
        {{ steady('count(*) * var_pop(rms)') }} as rms_squares,
        {{ steady('count(*) * covar_pop(rms, day)') }} as products
    from readings
    group by line_id, direction, section, reset_on
),

fits as (
    select
        *,
        case when readings >= 5 then products / day_squares end as slope,
        case
            when readings >= 5 then sqrt(greatest(rms_squares - products * products / day_squares, 0) / (readings - 2))
        end
            as noise
    from sums
)

select
    *,
    greatest(mean_rms + coalesce(slope * (last_day - mean_day), 0), 0) as last_rms,
    -- Student's factor for 95%, near enough from 3 degrees of freedom on.
    (1.96 + 3.7 / (readings - 2)) * noise / sqrt(day_squares) as slope_margin,
    (1.96 + 3.7 / (readings - 2)) * noise / sqrt(readings) as mean_margin
from fits
