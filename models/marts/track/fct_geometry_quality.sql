{% set length_m = 200 %}

with deviations as (
    {% for measure in ['level', 'alignment'] %}
        select
            line_id,
            measured_on,
            '{{ measure }}' as measure,
            {{ length_m }} * floor(chainage_m / {{ length_m }}) as from_m,
            max(chainage_m) - min(chainage_m) as covered_m,
            {{ steady('stddev_pop(band_' ~ measure ~ '_mm)') }} as deviation_mm
        from {{ ref('aligned_surveys') }}
        where band_{{ measure }}_mm is not null
        group by line_id, measured_on, from_m
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

speeds as (
    select
        line_id,
        3.6 * exp(max(log_speed)) as speed_kmh
    from {{ ref('section_days') }}
    group by line_id
),

timed as (
    select
        deviations.*,
        coalesce(settings.line_speed_kmh, speeds.speed_kmh) as speed_kmh
    from deviations
    left join speeds on deviations.line_id = speeds.line_id
    cross join {{ ref('stg_settings') }} as settings
    where deviations.covered_m >= {{ length_m // 2 }}
)

select
    timed.line_id,
    timed.measured_on,
    surveys.is_dated,
    timed.measure,
    timed.from_m,
    timed.from_m + {{ length_m }} as to_m,
    timed.deviation_mm,
    timed.speed_kmh,
    limits.alert_mm,
    limits.intervention_mm,
    case
        when timed.deviation_mm > limits.intervention_mm then 'intervention'
        when timed.deviation_mm > limits.alert_mm then 'alert'
        when limits.alert_mm is not null then 'good'
        else 'no_limit'
    end as status
from timed
inner join {{ ref('int_surveys') }} as surveys
    on timed.line_id = surveys.line_id and timed.measured_on = surveys.measured_on
left join {{ ref('geometry_limits') }} as limits
    on timed.measure = limits.measure and timed.speed_kmh > limits.above_kmh and timed.speed_kmh <= limits.up_to_kmh
