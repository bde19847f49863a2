{% set longest_m = 300 %}

with pieces as (
    select
        steps.*,
        steps.last_section - steps.first_section + 1 as sections,
        ceil((steps.last_section - steps.first_section + 1) / floor({{ longest_m }} / settings.section_m)) as pieces,
        settings.work_record_days
    from {{ ref('section_steps') }} as steps
    cross join {{ ref('stg_settings') }} as settings
),

numbered as (
    select
        *,
        {{ each_number(0, 'cast(pieces - 1 as integer)') }} as piece
    from pieces
),

placed as (
    select
        numbered.*,
        first_mark.section as from_section,
        last_mark.section as to_section,
        first_mark.from_m,
        last_mark.to_m,
        {% set between_days = days_between('numbered.last_before_date', 'numbered.first_after_date') %}
        {{ add_days('numbered.first_after_date', '-floor(' ~ between_days ~ ' / 2)') }} as middle_date
    from numbered
    inner join {{ ref('line_marks') }} as first_mark
        on numbered.line_id = first_mark.line_id
            and first_mark.section
            = numbered.first_section + floor(numbered.piece * numbered.sections / numbered.pieces)
    inner join {{ ref('line_marks') }} as last_mark
        on numbered.line_id = last_mark.line_id
            and last_mark.section
            = numbered.first_section + floor((numbered.piece + 1) * numbered.sections / numbered.pieces) - 1
),

dated as (
    select
        placed.*,
        -- It happened between two passes. Logged work in that time says on which day.
        coalesce(
            (
                select min(works.worked_on) from {{ ref('int_works') }} as works
                where {{ covers('works', 'placed') }}
                    and works.worked_on between placed.last_before_date and placed.first_after_date
            ),
            placed.middle_date
        ) as changed_on
    from placed
)

select
    dated.*,
    exists(
        select 1 from {{ ref('int_works') }} as works
        where {{ covers('works', 'dated') }}
            and abs({{ days_between('works.worked_on', 'dated.changed_on') }}) <= dated.work_record_days
    ) as has_work_record
from dated
