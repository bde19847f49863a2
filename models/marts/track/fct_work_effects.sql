{% set least_gain = 0.1 %}

with works as (
    select
        works.work_key,
        works.line_id,
        coalesce(effects.direction, works.direction, 'both') as direction,
        works.from_m,
        works.to_m,
        works.work_type,
        works.worked_on,
        works.location,
        works.problem,
        effects.is_lateral,
        effects.level_before,
        effects.level_after,
        effects.followed_days,
        effects.returned_days
    from {{ ref('int_works') }} as works
    left join {{ ref('int_work_effects') }} as effects
        on works.work_key = effects.work_key and works.line_id = effects.line_id
    where not works.is_waiting
),

followed as (
    select
        works.*,
        1 - exp(works.level_after - works.level_before) as improvement,
        (
            select min(later.worked_on) from {{ ref('int_works') }} as later
            where {{ covers('later', 'works') }} and later.work_type = works.work_type
                and later.worked_on > works.worked_on
                and (works.from_m + works.to_m) / 2 between later.from_m and later.to_m
        ) as redone_on
    from works
),

timed as (
    select
        *,
        {{ days_between('worked_on', 'redone_on') }} as redone_days
    from followed
)

select
    concat('W', hex(work_key)) as work_id,
    line_id,
    direction,
    from_m,
    to_m,
    work_type,
    worked_on,
    case
        when problem is not null then 'not_placed'
        when improvement is null then 'not_measured'
        when improvement < {{ least_gain }} then 'no_effect'
        when returned_days <= coalesce(redone_days, returned_days) then 'worn_off'
        when redone_days is not null then 'redone'
        else 'holding'
    end as outcome,
    case when improvement is not null then case when is_lateral then 'lateral' else 'vertical' end end as axis,
    exp(level_before) as before_mps2,
    exp(level_after) as after_mps2,
    improvement,
    case when improvement >= {{ least_gain }} then least(returned_days, redone_days, followed_days) end as held_days,
    location,
    problem
from timed
