{% set points = profile_points() %}
{% set brake_fall_kpa = 40 %}

with spans as (
    select
        spans.*,
        case
            -- Whatever held the train while it stood, it took power to leave.
            when spans.speed_mps < {{ standing_mps() }} and spans.next_speed_mps > 2 and spans.notch <= 0
                then greatest(spans.next_notch, 1)
            when spans.brake_pipe_kpa < runs.released_kpa - {{ brake_fall_kpa }} and runs.has_notch
                then least(spans.notch, -1)
            else spans.notch
        end as handle,
        {{ points }} * spans.share as from_point,
        {{ points }} * spans.next_share as to_point
    from {{ ref('int_passage_spans') }} as spans
    inner join {{ ref('int_section_runs') }} as runs on spans.run_key = runs.run_key
    where spans.next_share >= spans.share and spans.next_share >= 0 and spans.share < 1
),

steps as (
    select
        *,
        {{ each_number(
            'cast(greatest(floor(from_point), 0) + 1 as bigint)',
            'cast(least(greatest(ceil(to_point), floor(from_point) + 1), ' ~ points ~ ') as bigint)'
        ) }} as point
    from spans
),

overlaps_of as (
    select
        *,
        least(to_point, point) - greatest(from_point, point - 1) as weight,
        case when to_point >= point - 1e-9 and to_point > from_point
                then least((point - from_point) / (to_point - from_point), 1)
        end as reached
    from steps
)

select
    run_key,
    cast(point as integer) as point,
    cast(avg(case when reached is not null then {{ speed_within('reached') }} end) as float) as speed_mps,
    cast(min({{ second_within('reached') }} - started_second) as float) as seconds,
    cast(max(case when reached is not null then notch end) as float) as notch,
    min(case when reached is not null then signal_aspect end) as signal_aspect,
    {% for name, value in {
        'power': 'greatest(handle, 0)', 'brake': 'greatest(-handle, 0)',
        'coasting_share': 'case when handle = 0 then 1 else 0 end',
        'braking_share': 'case when handle < 0 then 1 else 0 end'
    }.items() %}
        cast(
            sum(case when handle is not null then weight * {{ value }} end)
            / nullif(sum(case when handle is not null then weight end), 0) as float
        ) as {{ name }},
    {% endfor %}
    cast(max(handle) - min(handle) as float) as notch_range,
    bool_or(speed_mps < {{ standing_mps() }} and share between 0.02 and 0.98) as has_stop,
    cast(max(case when from_point <= 0 and to_point > 0
            then {{ speed_within('-from_point / (to_point - from_point)') }}
    end) as float) as entry_speed_mps
from overlaps_of
group by run_key, point
