with dated as (
    select
        *,
        measured_on is not null as is_dated,
        coalesce(measured_on, cast(landed_at as date)) as survey_date
    from {{ source('landing', 'track_geometry') }}
)

select
    line_id,
    survey_date as measured_on,
    is_dated,
    chainage_m,
    level_mm,
    alignment_mm,
    cross_level_mm,
    gauge_mm,
    curvature_per_km,
    cant_mm,
    landed_at as landed_at_utc
from {{ latest_rows('dated', 'line_id, survey_date, chainage_m') }} as latest
