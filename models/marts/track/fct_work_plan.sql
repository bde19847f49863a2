{% set least_probability, widest_gap_m = 0.05, 50 %}

with ranked as (
    select
        needs.*,
        sum(needs.to_m - needs.from_m) over (
            partition by needs.work_type
            order by needs.probability desc, needs.line_id asc, needs.direction asc, needs.from_m asc
        ) as metres_so_far
    from {{ ref('fct_maintenance_needs') }} as needs
    where needs.probability >= {{ least_probability }}
),

-- The neediest sections that the machine could reach if it lost no time. Near ones join into a site.
wanted as (
    select
        ranked.*,
        cast(coalesce(ranked.from_m - lag(ranked.to_m) over along > {{ widest_gap_m }}, true) as integer) as is_start
    from ranked
    inner join {{ ref('stg_settings') }} as settings
        on ranked.metres_so_far
            <= (settings.machine_hours - settings.site_setup_minutes / 60) * settings.machine_m_an_hour
    window along as (partition by ranked.work_type, ranked.line_id, ranked.direction order by ranked.from_m)
),

numbered as (
    select
        *,
        sum(is_start) over (partition by work_type, line_id, direction order by from_m) as site
    from wanted
),

sites as (
    select
        numbered.work_type,
        numbered.line_id,
        numbered.direction,
        min(numbered.from_m) as from_m,
        max(numbered.to_m) as to_m,
        {{ stable_sum('numbered.probability * (numbered.to_m - numbered.from_m)') }} as needy_m,
        max(numbered.probability) as highest_probability,
        (max(numbered.to_m) - min(numbered.from_m)) / min(settings.machine_m_an_hour)
        + min(settings.site_setup_minutes) / 60
            as hours,
        min(settings.machine_hours) as available_hours,
        min(numbered.model_id) as model_id
    from numbered
    cross join {{ ref('stg_settings') }} as settings
    group by numbered.work_type, numbered.line_id, numbered.direction, numbered.site
),

planned as (
    select
        *,
        cast(row_number() over best_first as integer) as priority,
        sum(hours) over best_first as hours_so_far
    from sites
    where hours <= available_hours
    window best_first as (partition by work_type order by needy_m / hours desc, line_id asc, direction asc, from_m asc)
)

select
    planned.work_type,
    planned.priority,
    planned.line_id,
    planned.direction,
    planned.from_m,
    planned.to_m,
    planned.hours,
    planned.needy_m,
    planned.highest_probability,
    first_mark.from_latitude,
    first_mark.from_longitude,
    last_mark.to_latitude,
    last_mark.to_longitude,
    planned.model_id
from planned
left join
    {{ ref('line_marks') }} as first_mark
    on planned.line_id = first_mark.line_id and planned.from_m = first_mark.from_m
left join {{ ref('line_marks') }} as last_mark on planned.line_id = last_mark.line_id and planned.to_m = last_mark.to_m
where planned.hours_so_far <= planned.available_hours
