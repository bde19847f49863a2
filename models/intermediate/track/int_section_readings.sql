{{ config(materialized='view') }}

{% set slowest_mps = 3 %}

select
    legs.line_id,
    legs.direction,
    sections.section,
    legs.history_hash,
    legs.passed_on,
    legs.started,
    concat(legs.vehicle_id, '/', legs.sensor_id) as instrument,
    ln(sections.speed_mps) as log_speed,
    case when sections.energy_z > 1e-12 then ln(sections.energy_z) / 2 end as level_z,
    case when sections.energy_y > 1e-12 then ln(sections.energy_y) / 2 end as level_y
from {{ ref('int_section_passes') }} as sections
inner join {{ ref('int_legs') }} as legs on sections.history_hash = legs.history_hash
inner join {{ ref('int_leg_quality') }} as quality on legs.history_hash = quality.history_hash
cross join {{ ref('stg_settings') }} as settings
where quality.problem is null
    and sections.metres >= 0.6 * settings.section_m and sections.speed_mps >= {{ slowest_mps }}
