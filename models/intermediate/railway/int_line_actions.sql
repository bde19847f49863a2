{% set runs_that_clear, joining_gap_m = 3, 100 %}
{% set place = {'line_id': 'line_id', 'from_m': 'from_m', 'to_m': 'to_m'} %}

with places as (
    select
        *,
        case when is_out_of_range then 'Check the sensor, then measure here' else 'Inspect the track' end as task,
        case when is_measured then '' else ', all estimated' end as basis,
        replace(replace(quantities, 'yq', 'Y/Q'), '_', ' ') as what,
        case when has_wheel_lift then ', with a wheel lifting' else '' end as lift
    from {{ ref('fct_safety_places') }}
    where coalesce(runs_since, 0) < {{ runs_that_clear }}
),

changes as (
    select changes.*
    from {{ ref('fct_track_changes') }} as changes
    inner join {{ ref('int_periods') }} as periods
        on periods.domain_name = 'track' and changes.changed_on > periods.review_after_date
    anti join {{ ref('fct_track_changes') }} as mended
        on changes.line_id = mended.line_id and changes.direction = mended.direction and mended.change = 'better'
            and changes.changed_on < mended.changed_on and changes.from_m < mended.to_m and changes.to_m > mended.from_m
    where changes.change = 'worse'
),

too_rough as (
    select sections.*
    from {{ ref('fct_section_outlook') }} as sections
    where sections.status = 'over_limit'
),

rough_stretches as (
    select
        line_id,
        direction,
        min(from_m) as from_m,
        max(to_m) as to_m,
        max(vertical_mps2 / limit_mps2) as worst
    from {{ islands('too_rough', 'line_id, direction', 'from_m', 'to_m', joining_gap_m) }} as grouped
    group by line_id, direction, island
),

surveyed as (
    select
        *,
        rank() over (partition by line_id, measure, from_m order by is_dated desc, measured_on desc) as recency
    from {{ ref('fct_geometry_quality') }}
),

out_of_shape as (
    select
        line_id,
        min(from_m) as from_m,
        max(to_m) as to_m,
        count(distinct from_m) as stretches,
        max(deviation_mm / intervention_mm) as worst
    from surveyed
    where recency = 1 and status = 'intervention'
    group by line_id
)

select
    {{ action(
        'case when coalesce(runs_since, 0) = 0 and not is_out_of_range then 1 else 2 end', 1,
        'safety.fct_safety_places', 'task',
        ["'Wheel '", 'what', "' reached '", percent('worst_share_of_limit'), "' of its limit'", 'lift',
            "'; alerts on '", 'runs_alerted', "' of '", 'runs_passed', "' runs'", 'basis', "'.'"],
        'worst_share_of_limit', direction="'both'", **place
    ) }}
from places
union all
select
    {{ action(
        2, 4, 'track.fct_track_changes', "concat('Look at what changed on ', changed_on)",
        ["'The '", 'axis', "' vibration rose by '", percent('(ratio - 1)'), "', and stayed there.'"],
        'ratio', direction='direction', **place
    ) }}
from changes
union all
select
    {{ action(
        2, 5, 'track.fct_section_outlook', "'Look at the rough track'",
        ["'The vibration is '", percent('worst'), "' of the level that calls for work.'"],
        'worst', direction='direction', **place
    ) }}
from rough_stretches
union all
select
    {{ action(
        2, 5, 'track.fct_geometry_quality', "'Correct the geometry'",
        ["'Stretches of 200 m past the intervention limit when last surveyed: '", 'stretches', "'.'"],
        'worst', direction="'both'", **place
    ) }}
from out_of_shape
union all
select
    {{ action(
        3, 7, 'track.fct_work_plan', "concat('Book ', work_type)",
        ["'Up to '", percent('highest_probability'), "' likely to be due; about '", whole('60 * hours'), "' minutes.'"],
        'needy_m / hours', direction='direction', **place
    ) }}
from {{ ref('fct_work_plan') }}
