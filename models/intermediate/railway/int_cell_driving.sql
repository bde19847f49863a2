with counted as (
    select
        section_id,
        count(*) as runs
    from {{ ref('int_recent_runs') }}
    group by section_id
),

cells as (
    select
        sections.line_id,
        case when sections.to_m > sections.from_m then 'up' else 'down' end as direction,
        sections.cell,
        sections.section_id,
        coalesce(counted.runs, 0) as runs
    from {{ over_cells(ref('dim_line_sections')) }} as sections
    left join counted on sections.section_id = counted.section_id
),

ranked as (
    select
        *,
        row_number() over (partition by line_id, direction, cell order by runs desc, section_id asc) as place
    from cells
),

ends as (
    select
        section_id,
        min(cell) as first_cell,
        max(cell) as last_cell
    from cells
    group by section_id
),

-- Each is counted where it began, or else at the end of its section that it is nearest to.
brakings as (
    select
        events.section_id,
        least(greatest(floor(events.from_m / settings.assessment_m), ends.first_cell), ends.last_cell) as braking_cell,
        count(*) as harsh_brakings
    from {{ ref('fct_driving_events') }} as events
    inner join {{ ref('int_periods') }} as periods
        on periods.domain_name = 'driving' and cast(events.started_at as date) > periods.review_after_date
    inner join ends on events.section_id = ends.section_id
    cross join {{ ref('stg_settings') }} as settings
    where events.event = 'harsh_braking'
    group by events.section_id, braking_cell
)

select
    ranked.line_id,
    ranked.direction,
    ranked.cell,
    ranked.section_id,
    ranked.runs,
    case when ranked.runs > 0 then coalesce(brakings.harsh_brakings, 0) end as harsh_brakings
from ranked
left join brakings on ranked.section_id = brakings.section_id and ranked.cell = brakings.braking_cell
where ranked.place = 1
