{% set braking_seconds, approach_share, least_gain_mps = 5, 0.3, 1.5 %}

with spans as (
    select
        spans.run_key,
        spans.event_number,
        spans.second,
        spans.next_second,
        spans.started_second,
        spans.speed_mps,
        spans.next_speed_mps,
        {{ chainage_at('sections', profile_points() ~ ' * greatest(spans.share, 0)') }} as from_m,
        {{ chainage_at('sections', profile_points() ~ ' * least(spans.next_share, 1)') }} as to_m,
        case
            when spans.share >= 0 and spans.speed_mps > sections.speed_limit_mps + settings.overspeed_margin_mps
                then spans.speed_mps - sections.speed_limit_mps
        end as excess_mps,
        spans.speed_mps - spans.next_speed_mps > settings.harsh_braking_mps2 / 2 * (spans.next_second - spans.second)
            as is_slowing,
        settings.harsh_braking_mps2
    from {{ ref('int_passage_spans') }} as spans
    semi join {{ ref('int_section_runs') }} as runs on spans.run_key = runs.run_key
    inner join {{ ref('int_line_sections') }} as sections on spans.section_id = sections.section_id
    cross join {{ ref('stg_settings') }} as settings
),

-- Over several seconds, since recorders round both speed and time.
rated as (
    select
        *,
        ((max(speed_mps) over lately) - next_speed_mps)
        / greatest(next_second - min(second) over lately, {{ braking_seconds }}) as braking_mps2
    from spans
    where is_slowing or excess_mps is not null
    window lately as (
        partition by run_key order by {{ whole('1000 * next_second') }}
        range between {{ 1000 * braking_seconds - 1 }} preceding and current row
    )
),

both_kinds as (
    select
        *,
        {{ stacked({
            'event': ["'overspeed'", "'harsh_braking'"],
            'size': ['excess_mps', 'case when braking_mps2 > harsh_braking_mps2 then braking_mps2 end']
        }) }}
    from rated
),

marked as (
    select * from both_kinds
    where size is not null
),

approaches as (
    select
        *,
        min(case when phase = 'braking' and has_unusual_signal is not true then speed_mps end) over so_far
            as braked_to_mps,
        min(speed_mps) over so_far as lowest_mps
    from {{ ref('int_profiles') }}
    where point > {{ (1 - approach_share) * profile_points() }}
    window so_far as (partition by run_key order by point rows unbounded preceding)
)

select
    run_key,
    event,
    round(min(second - started_second), 3) as seconds,
    min_by(from_m, event_number) as from_m,
    max_by(to_m, event_number) as to_m,
    max(size) as size
from {{ islands('marked', 'run_key, event', 'second', 'next_second', braking_seconds) }} as grouped
group by run_key, event, island
union all
select
    approaches.run_key,
    'reacceleration' as event,
    round(cast(min(approaches.seconds - approaches.step_seconds) as double), 3) as seconds,
    {{ chainage_at('sections', 'min(approaches.point) - 1') }} as from_m,
    {{ chainage_at('sections', 'max(approaches.point)') }} as to_m,
    cast(max(approaches.speed_mps - approaches.lowest_mps) as double) as size
from approaches
inner join {{ ref('int_line_sections') }} as sections on approaches.section_id = sections.section_id
semi join {{ ref('int_run_facts') }} as runs on approaches.run_key = runs.run_key and runs.stop_pattern like '%-stop'
where approaches.braked_to_mps is not null and approaches.speed_mps > approaches.earlier_mps
    and approaches.phase = 'accelerating'
group by approaches.run_key, sections.from_m, sections.to_m
having max(approaches.speed_mps - approaches.lowest_mps) >= {{ least_gain_mps }}
