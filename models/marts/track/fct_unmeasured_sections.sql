with last_readings as (
    select
        line_id,
        direction,
        section,
        max(measured_on) as last_measured_on
    from {{ ref('section_days') }}
    group by line_id, direction, section
)

select
    sections.line_id,
    sections.direction,
    sections.from_m,
    sections.to_m,
    last_readings.last_measured_on
from {{ ref('int_sections') }} as sections
left join last_readings on {{ same_section('sections', 'last_readings') }}
cross join {{ ref('int_track_period') }} as period
inner join {{ ref('stg_settings') }} as settings
    on coalesce(
            {{ days_between('last_readings.last_measured_on', 'period.as_of_date') }} >= settings.unmeasured_days, true
        )
