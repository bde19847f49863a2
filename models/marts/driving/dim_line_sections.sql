with totals as (
    select
        section_id,
        {{ running_percentiles() }},
        count(*) as runs
    from {{ ref('int_run_facts') }}
    group by section_id
)

select
    sections.section_id,
    sections.line_id,
    sections.from_m,
    sections.to_m,
    not sections.is_given as is_from_stops,
    sections.speed_limit_mps,
    sections.scheduled_seconds,
    coalesce(totals.runs, 0) as runs,
    totals.running_seconds_p10,
    totals.running_seconds_p50,
    totals.running_seconds_p90
from {{ ref('int_line_sections') }} as sections
left join totals on sections.section_id = totals.section_id
where sections.is_given or totals.runs > 0
