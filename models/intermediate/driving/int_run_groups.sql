with totals as (
    select
        section_id,
        stop_pattern,
        count(*) as runs,
        count(label) as labelled_runs,
        {{ steady('avg(tonnage_t)') }} as tonnage_t,
        median(running_seconds) as running_seconds
    from {{ ref('int_run_facts') }}
    group by section_id, stop_pattern
)

select
    totals.*,
    sections.line_id,
    sections.from_m,
    sections.to_m,
    sections.is_given,
    sections.scheduled_seconds,
    {{ profile_points() }} as points
from totals
inner join {{ ref('int_line_sections') }} as sections on totals.section_id = sections.section_id
