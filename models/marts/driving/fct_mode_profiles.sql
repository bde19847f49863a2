select
    points.mode_id,
    points.section_id,
    points.point,
    {{ chainage_at('sections', 'points.point') }} as chainage_m,
    points.speed_mps_p10,
    points.speed_mps_p50,
    points.speed_mps_p90,
    points.notch,
    points.phase,
    served.model_id
from {{ ref('int_mode_points') }} as points
inner join {{ ref('int_line_sections') }} as sections on points.section_id = sections.section_id
cross join {{ ref('mode_model') }} as served
