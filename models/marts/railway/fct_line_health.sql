{% set parts = {'track': ref('int_cell_track'), 'safety': ref('int_cell_safety'), 'driving': ref('int_cell_driving')} %}

with cells as (
    {% for relation in parts.values() %}
        {% if not loop.first %}union distinct{% endif %}
        select
            line_id,
            direction,
            cell
        from {{ relation }}
    {% endfor %}
)

select
    cells.line_id,
    cells.direction,
    cast(cells.cell * settings.assessment_m as double) as from_m,
    cast((cells.cell + 1) * settings.assessment_m as double) as to_m,
    driving.section_id,
    track.track_status,
    track.vertical_mps2,
    track.vibration_share_of_limit,
    track.crossing_date,
    safety.safety_status,
    safety.safety_margin,
    safety.safety_run_on,
    driving.runs,
    driving.harsh_brakings,
    100 * {{ ratio('driving.harsh_brakings', 'driving.runs') }} as harsh_brakings_per_100_runs,
    track.due_work_type,
    track.due_work_probability,
    coalesce(track.is_work_planned, false) as is_work_planned
from cells
cross join {{ ref('stg_settings') }} as settings
{% for name, relation in parts.items() %}
    left join {{ relation }} as {{ name }}
        on cells.line_id = {{ name }}.line_id and cells.direction = {{ name }}.direction
            and cells.cell = {{ name }}.cell
{% endfor %}
