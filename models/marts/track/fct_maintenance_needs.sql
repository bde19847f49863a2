with work_types as (
    select work_type from {{ ref('int_section_works') }}
    union distinct
    select usual.work_type
    from (
        select 'tamping' as work_type
        union all
        select 'surfacing' as work_type
    ) as usual
    where not exists (select 1 from {{ ref('int_section_works') }})
),

states as (
    select
        states.*,
        coalesce(states.now_y > states.now_z, states.now_z is null) as is_lateral
    from {{ ref('int_section_states') }} as states
    inner join {{ ref('int_track_period') }} as period on states.cut_off_date = period.as_of_date
)

select
    sections.line_id,
    sections.direction,
    sections.from_m,
    work_types.work_type,
    sections.to_m,
    period.as_of_date,
    scores.probability,
    case
        when served.model_id is null then served.note
        when states.section is null then 'Unknown: it has had no usable pass lately, or none since its last work.'
        when scores.probability is null then 'Unknown: the model was trained before this type of work was logged.'
        else concat(
                case when states.is_lateral then 'Lateral' else 'Vertical' end, ' vibration is ',
                round(exp(case when states.is_lateral then states.now_y else states.now_z end), 1),
                ' times the usual, and changing by ',
                {{ whole('100 * case when states.is_lateral then states.trend_y else states.trend_z end') }},
                '% a month',
                coalesce('; last worked ' || states.days_since_work || ' days ago.', '.')
            )
    end as reasons,
    scores.model_id
from {{ ref('int_sections') }} as sections
cross join work_types
cross join {{ ref('need_model') }} as served
inner join {{ ref('int_track_period') }} as period on period.as_of_date is not null
left join states on {{ same_section('sections', 'states') }}
left join {{ ref('need_scores') }} as scores
    on {{ same_section('sections', 'scores') }} and work_types.work_type = scores.work_type
