select
    runs.vehicle_id,
    runs.section_id,
    runs.started_at,
    runs.started_at_utc,
    profiles.point,
    {{ chainage_at('sections', 'profiles.point') }} as chainage_m,
    {% for name in ['speed_mps', 'notch', 'seconds'] %}
        cast(profiles.{{ name }} as double) as {{ name }},
    {% endfor %}
    profiles.signal_aspect,
    profiles.phase
from {{ ref('int_profiles') }} as profiles
inner join {{ ref('int_run_facts') }} as runs on profiles.run_key = runs.run_key
inner join {{ ref('int_line_sections') }} as sections on runs.section_id = sections.section_id
