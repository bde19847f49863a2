{% set furthest_days = 3650 %}

with days_to_limit as (
    select
        trends.*,
        limits.*,
        {% for name, side in {'earliest': 1, 'likely': 0, 'latest': -1}.items() %}
            {% set slope = '(trends.slope + ' ~ side ~ ' * trends.slope_margin)' %}
            {% set room = '(limits.limit_mps2 - trends.mean_rms - ' ~ side ~ ' * coalesce(trends.mean_margin, 0))' %}
            case
                when {{ room }} <= coalesce({{ slope }} * (trends.last_day - trends.mean_day), 0) then 0
                when {{ slope }} > 0 then greatest(0, ceil(trends.mean_day + {{ room }} / {{ slope }}))
            end as {{ name }}_days,
        {% endfor %}
        period.as_of_date
    from {{ ref('int_section_trends') }} as trends
    cross join {{ ref('int_vibration_limit') }} as limits
    cross join {{ ref('int_track_period') }} as period
    inner join {{ ref('stg_settings') }} as settings on -trends.last_day < settings.unmeasured_days
)

select
    sections.line_id,
    sections.direction,
    sections.from_m,
    sections.to_m,
    case
        when outlook.last_rms is null then 'unknown'
        when outlook.last_rms >= outlook.limit_mps2 then 'over_limit'
        when outlook.slope is null then 'too_few_readings'
        when outlook.slope > outlook.slope_margin then 'worsening'
        else 'steady'
    end as status,
    outlook.last_rms as vertical_mps2,
    30 * outlook.slope as growth_mps2_a_month,
    outlook.reset_on,
    outlook.limit_mps2,
    {% for name, column in {'likely': 'crossing_date', 'earliest': 'earliest_date', 'latest': 'latest_date'}.items() %}
        case
            when outlook.{{ name }}_days <= {{ furthest_days }}
                then {{ add_days('outlook.as_of_date', 'outlook.' ~ name ~ '_days') }}
        end as {{ column }},
    {% endfor %}
    outlook.limit_source
from {{ ref('int_sections') }} as sections
left join days_to_limit as outlook on {{ same_section('sections', 'outlook') }}
