{% set span_days, fewest_sections = 30, 4 %}

with recent as (
    select
        readings.*,
        legs.vehicle_id,
        legs.sensor_id,
        {{ whole_division(days_between('readings.passed_on', 'period.as_of_date'), span_days) }} as span
    from {{ ref('int_section_readings') }} as readings
    inner join {{ ref('int_legs') }} as legs on readings.history_hash = legs.history_hash
    cross join {{ ref('int_track_period') }} as period
    cross join {{ ref('stg_settings') }} as settings
    where {{ days_between('readings.passed_on', 'period.as_of_date') }} < settings.review_days and legs.vehicle_id != ''
),

-- An axle box cannot be held against a cab floor. A vehicle's only sensor may go by any name.
mounted as (
    select
        history_hash,
        vehicle_id,
        {{ hash_of('line_id, direction, section') }} as place,
        span,
        case when min(sensor_id) over its = max(sensor_id) over its then '' else sensor_id end as mount,
        log_speed,
        {{ stacked({'axis': ["'vertical'", "'lateral'"], 'log_rms': ['level_z', 'level_y']}) }}
    from recent
    window its as (partition by vehicle_id)
),

readings as (
    select
        *,
        log_speed - avg(log_speed) over (partition by vehicle_id, mount, axis, place) as faster
    from mounted
    where log_rms is not null
),

-- From each vehicle against itself, so that a fast one is not taken for a rough one. With few speeds it tends to 1.
exponents as (
    select
        axis,
        {{ steady('(sum(faster * log_rms) + 0.1) / (sum(faster * faster) + 0.1)') }} as exponent
    from readings
    group by axis
),

at_one_speed as (
    select
        readings.*,
        readings.log_rms - exponents.exponent * readings.log_speed as corrected
    from readings
    inner join exponents on readings.axis = exponents.axis
),

compared as (
    select
        history_hash,
        vehicle_id,
        axis,
        corrected - ((sum(corrected) over everyone) - sum(corrected) over itself)
        / nullif((count(*) over everyone) - count(*) over itself, 0) as difference
    from at_one_speed
    window
        everyone as (partition by mount, axis, place, span),
        itself as (partition by mount, axis, place, span, vehicle_id)
)

select
    history_hash,
    vehicle_id,
    axis,
    -- Work between two passes changes some sections, and the median ignores them.
    round(median(difference), 6) as difference
from compared
group by history_hash, vehicle_id, axis
having count(difference) >= {{ fewest_sections }}
