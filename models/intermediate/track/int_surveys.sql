select
    line_id,
    measured_on,
    bool_or(is_dated) as is_dated,
    bool_or(is_dated and measured_on <= cast(landed_at_utc as date)) as is_observed,
    count(*) as samples
from {{ ref('stg_track_geometry') }}
group by line_id, measured_on
