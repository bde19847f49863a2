select
    runs.vehicle_id,
    runs.section_id,
    runs.started_at,
    runs.started_at_utc,
    {{ chainage_at('sections', 'stretches.first_point - 1') }} as from_m,
    {{ chainage_at('sections', 'stretches.last_point') }} as to_m,
    stretches.difference,
    stretches.extra_seconds,
    stretches.extra_kwh_a_kt,
    stretches.extra_kwh_a_kt * runs.tonnage_t / 1000 as extra_kwh,
    case when runs.has_signals then stretches.follows_signal end as is_explained_by_signal,
    {{ key_text('runs.driver_key', 'D') }} as driver_key,
    stretches.mode_id as recommended_mode_id,
    served.model_id
from {{ ref('int_coaching') }} as stretches
inner join {{ ref('int_run_facts') }} as runs on stretches.run_key = runs.run_key
inner join {{ ref('int_line_sections') }} as sections on runs.section_id = sections.section_id
cross join {{ ref('mode_model') }} as served
