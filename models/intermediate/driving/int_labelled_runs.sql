{% set slack_seconds = 60 %}

with labels as (
    select
        *,
        {{ microseconds('recorded_at_utc') }} / 1e6 as second
    from {{ ref('stg_run_labels') }}
),

matched as (
    select
        runs.run_key,
        labels.*
    from labels
    inner join {{ ref('int_section_runs') }} as runs
        on labels.vehicle_id = runs.vehicle_id and labels.section_id = runs.section_id
            and labels.second between runs.started_second - {{ slack_seconds }}
            and runs.ended_second + {{ slack_seconds }}
)

select
    run_key,
    label
from {{ latest_rows('matched', 'run_key') }} as latest
