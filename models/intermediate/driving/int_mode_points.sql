with totals as (
    select
        runs.mode_id,
        profiles.section_id,
        {% for percent in [10, 50, 90] %}
            cast(percentile_cont({{ percent / 100 }}) within group (order by profiles.speed_mps) as double)
                as speed_mps_p{{ percent }},
        {% endfor %}
        {% for name in ['notch', 'step_seconds', 'kwh_a_kt', 'acceleration'] %}
            {{ ratio(stable_sum('cast(profiles.' ~ name ~ ' as double)'), 'count(profiles.' ~ name ~ ')') }}
                as {{ name }},
        {% endfor %}
        {% for phase in ['accelerating', 'coasting', 'braking'] %}
            avg(case when profiles.phase = '{{ phase }}' then 1 else 0 end) as {{ phase }}_share,
        {% endfor %}
        profiles.point
    from {{ ref('int_profiles') }} as profiles
    inner join {{ ref('int_mode_runs') }} as runs on profiles.run_key = runs.run_key and runs.is_telling
    group by runs.mode_id, profiles.section_id, profiles.point
),

phased as (
    select
        *,
        -- Drivers who pump the notch are idle much of the time, but each in other places: together they cruise.
        case
            when braking_share >= 0.5 then 'braking'
            when coasting_share >= 0.8 then 'coasting'
            when accelerating_share >= 0.5 and acceleration > 0.04 then 'accelerating'
            else 'cruising'
        end as raw_phase
    from totals
)

select
    *,
    {{ settled_phase('raw_phase') }} as phase
from phased
window along as (partition by mode_id order by point)
