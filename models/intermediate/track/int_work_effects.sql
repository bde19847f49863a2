{% set around_days = 30 %}

with days as (
    select
        works.work_key,
        works.line_id,
        works.direction,
        days.measured_on,
        {{ days_between('works.worked_on', 'days.measured_on') }} as days_after,
        {{ steady('avg(days.level_z)') }} as level_z,
        {{ steady('avg(days.level_y)') }} as level_y,
        max(days.level_z) as worst_z
    from {{ ref('int_section_works') }} as works
    inner join {{ ref('section_days') }} as days on {{ same_section('works', 'days') }}
    where {{ days_between('works.worked_on', 'days.measured_on') }} >= -{{ around_days }}
    group by works.work_key, works.line_id, works.direction, days.measured_on, works.worked_on
),

sides as (
    select
        work_key,
        line_id,
        direction,
        {% for axis in ['z', 'y'] %}
            median(level_{{ axis }}) filter (where days_after < 0) as before_{{ axis }},
            median(level_{{ axis }}) filter (where days_after between 1 and {{ around_days }}) as after_{{ axis }},
        {% endfor %}
        median(worst_z) filter (where days_after < 0) as worst_before_z,
        max(days_after) as followed_days
    from days
    group by work_key, line_id, direction
),

-- A work is judged on the axis that it improved most.
judged as (
    select
        *,
        coalesce(after_y - before_y < after_z - before_z, before_z is null and before_y is not null) as is_lateral
    from sides
),

excesses as (
    select
        days.work_key,
        days.line_id,
        days.direction,
        days.days_after,
        {{ moving_median(
            'case when judged.is_lateral then days.level_y - judged.before_y else days.level_z - judged.before_z end'
        ) }}
            over (partition by days.work_key, days.line_id, days.direction order by days.days_after rows 4 preceding)
            as excess,
        count(*) over (partition by days.work_key, days.line_id, days.direction order by days.days_after) as readings
    from days
    inner join judged
        on days.work_key = judged.work_key and days.line_id = judged.line_id and days.direction = judged.direction
    where days.days_after > 0
),

returns as (
    select
        work_key,
        line_id,
        direction,
        min(days_after) as returned_days
    from excesses
    where excess >= 0 and readings >= 3
    group by work_key, line_id, direction
)

select
    judged.*,
    case when judged.is_lateral then judged.before_y else judged.before_z end as level_before,
    case when judged.is_lateral then judged.after_y else judged.after_z end as level_after,
    returns.returned_days
from judged
left join returns
    on judged.work_key = returns.work_key and judged.line_id = returns.line_id and judged.direction = returns.direction
