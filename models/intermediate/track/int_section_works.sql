with works as (
    select
        works.*,
        {{ each_number(
            'cast(floor(works.from_m / settings.section_m) as integer)',
            'cast(floor(works.to_m / settings.section_m) as integer)'
        ) }} as section
    from {{ ref('int_works') }} as works
    cross join {{ ref('stg_settings') }} as settings
    where works.problem is null and not works.is_waiting
)

select
    sections.line_id,
    sections.direction,
    sections.section,
    works.work_key,
    works.work_type,
    works.worked_on
from works
inner join {{ ref('int_sections') }} as sections
    on works.line_id = sections.line_id and works.section = sections.section
        and coalesce(works.direction = sections.direction, true)
-- A work covers the sections whose middle it reaches, and a short one the section that it is in.
where (sections.from_m + sections.to_m) / 2 between works.from_m and works.to_m
    or ((works.from_m + works.to_m) / 2 >= sections.from_m and (works.from_m + works.to_m) / 2 < sections.to_m)
