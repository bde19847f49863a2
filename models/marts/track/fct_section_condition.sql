select
    days.line_id,
    days.direction,
    marks.from_m,
    marks.to_m,
    days.measured_on,
    days.readings,
    exp(days.log_speed) as speed_mps,
    exp(days.level_z) as vertical_mps2,
    exp(days.level_y) as lateral_mps2
from {{ ref('section_days') }} as days
inner join {{ ref('line_marks') }} as marks on days.line_id = marks.line_id and days.section = marks.section
