-- Where did the track change with no work on record?
-- depends_on: {{ ref('fct_track_changes') }}
select
    changed_on,
    line_id,
    direction,
    from_m,
    to_m,
    change,
    ratio as vibration_after_over_before
from track.fct_track_changes
where not has_work_record
order by changed_on desc
