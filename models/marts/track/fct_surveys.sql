select
    line_id,
    measured_on,
    count(*) as samples,
    min(chainage_m) as from_m,
    max(chainage_m) as to_m,
    median(chainage_m - recorded_chainage_m) as shift_m,
    max(correlation) as correlation
from {{ ref('aligned_surveys') }}
group by line_id, measured_on
