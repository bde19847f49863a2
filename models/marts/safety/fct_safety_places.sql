with alerts as (
    select
        alerts.*,
        settings.alert_gap_m
    from {{ ref('fct_safety_alerts') }} as alerts
    cross join {{ ref('stg_settings') }} as settings
),

places as (
    select
        line_id,
        min(from_m) as from_m,
        max(to_m) as to_m,
        count(distinct run_id) as runs_alerted,
        count(distinct vehicle_id) as vehicles_alerted,
        min(run_on) as first_alerted_on,
        max(run_on) as last_alerted_on,
        coalesce(max(peak / limit_value) filter (where not is_out_of_range), max(peak / limit_value))
            as worst_share_of_limit,
        bool_or(is_measured) as is_measured,
        bool_or(has_wheel_lift) as has_wheel_lift,
        bool_or(not is_out_of_range) as is_within_range,
        {% for quantity in ['yq', 'unloading', 'lateral_force'] %}
            max(case when measure like '{{ quantity }}%' then '{{ quantity }}' end) as {{ quantity }},
        {% endfor %}
        max(model_id) as model_id
    from {{ islands('alerts', 'line_id', 'from_m', 'to_m', 'alert_gap_m') }} as grouped
    group by line_id, island
),

place_sections as (
    select
        places.*,
        {{ each_number(
            'cast(floor(places.from_m / settings.assessment_m) as bigint)',
            'cast(floor(places.to_m / settings.assessment_m) as bigint)'
        ) }} as section
    from places
    cross join {{ ref('stg_settings') }} as settings
),

judged as (
    select distinct
        runs.*,
        cast(round(assessed.from_m / settings.assessment_m) as bigint) as section
    from {{ ref('int_assessments') }} as assessed
    inner join {{ ref('int_runs') }} as runs on assessed.run_id = runs.run_id
    cross join {{ ref('stg_settings') }} as settings
),

passages as (
    select
        places.line_id,
        places.from_m,
        count(distinct runs.run_id) as runs_passed,
        count(distinct runs.run_id) filter (where runs.run_on > places.last_alerted_on) as runs_since
    from place_sections as places
    inner join judged as runs on places.line_id = runs.line_id and places.section = runs.section
    where places.from_m <= runs.to_m and places.to_m >= runs.from_m
    group by places.line_id, places.from_m
)

select
    places.line_id,
    places.from_m,
    places.to_m,
    concat_ws(', ', places.yq, places.unloading, places.lateral_force) as quantities,
    places.runs_alerted > 1 as is_recurring,
    places.runs_alerted,
    passages.runs_passed,
    passages.runs_since,
    places.vehicles_alerted,
    places.first_alerted_on,
    places.last_alerted_on,
    places.worst_share_of_limit,
    places.is_measured,
    places.has_wheel_lift,
    not places.is_within_range as is_out_of_range,
    places.model_id
from places
inner join passages on places.line_id = passages.line_id and places.from_m = passages.from_m
