select
    line_id,
    from_m,
    to_m,
    from_latitude,
    from_longitude,
    to_latitude,
    to_longitude
from {{ ref('line_marks') }}
