with totals as (
    select
        mode_id,
        section_id,
        stop_pattern,
        {{ running_percentiles() }},
        {% for zone in ['departure', 'open_line', 'arrival'] %}
            median({{ zone }}_seconds) as {{ zone }}_seconds,
        {% endfor %}
        count(*) as runs
    from {{ ref('int_mode_runs') }}
    group by mode_id, section_id, stop_pattern
),

-- Energy for each tonne changes with the load, so each mode's line is read at the section's mean load. The
-- constant keeps a mode that has only one load from extrapolating.
energies as (
    select
        runs.mode_id,
        {{ steady('avg(runs.kwh_a_kt) + coalesce(
            (max(alike.tonnage_t) - avg(runs.tonnage_t)) * covar_pop(runs.kwh_a_kt, runs.tonnage_t)
            / (var_pop(runs.tonnage_t) + pow(max(alike.tonnage_t) / 20, 2)), 0
        )') }} as kwh_a_kt
    from {{ ref('int_mode_runs') }} as runs
    inner join {{ ref('int_run_groups') }} as alike
        on runs.section_id = alike.section_id and runs.stop_pattern = alike.stop_pattern
    where runs.is_telling
    group by runs.mode_id
),

judged as (
    select
        totals.*,
        energies.kwh_a_kt,
        alike.tonnage_t,
        alike.scheduled_seconds,
        totals.running_seconds_p50 <= coalesce(alike.scheduled_seconds, alike.running_seconds) as keeps_time
    from totals
    inner join energies on totals.mode_id = energies.mode_id
    inner join {{ ref('int_run_groups') }} as alike
        on totals.section_id = alike.section_id and totals.stop_pattern = alike.stop_pattern
)

select
    *,
    row_number() over (
        partition by section_id, stop_pattern
        order by keeps_time desc, case when keeps_time then kwh_a_kt else running_seconds_p50 end asc, mode_id asc
    ) = 1 as is_recommended
from judged
