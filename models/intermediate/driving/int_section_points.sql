with points as (
    select
        runs.section_id,
        points.*,
        (pow(lag(points.speed_mps) over along, 2) - pow(points.speed_mps, 2)) / 2 as lost_energy
    from {{ ref('int_resampled') }} as points
    inner join {{ ref('int_section_runs') }} as runs on points.run_key = runs.run_key
    window along as (partition by points.run_key order by points.point)
),

aspects as (
    select
        concat(point, ' ', section_id) as place_id,
        signal_aspect,
        1 as runs
    from points
),

usual as ({{ most_common('aspects', 'place_id', 'signal_aspect', 'runs') }}
),

totals as (
    select
        section_id,
        point,
        avg(case when has_stop then 1 else 0 end) as stopping_share,
        case when count(*) filter (where coasting_share = 1) >= 10
                then {{ steady('avg(lost_energy) filter (where coasting_share = 1)') }}
        end as coasting_loss
    from points
    group by section_id, point
)

select
    totals.section_id,
    totals.point,
    totals.coasting_loss,
    sum(totals.stopping_share) over (
        partition by totals.section_id order by totals.point rows between 2 preceding and 2 following
    ) as stopping_share,
    usual.signal_aspect as usual_aspect,
{% for function in ['lag', 'lead'] %}
    coalesce({{ function }}(usual.signal_aspect) over along, usual.signal_aspect) as {{ function }}_aspect
    {{- ',' if loop.first }}
{% endfor %}
from totals
left join usual on concat(totals.point, ' ', totals.section_id) = usual.place_id
window along as (partition by totals.section_id order by totals.point)
