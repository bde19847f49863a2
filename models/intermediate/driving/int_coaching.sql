{# Recorders round their speeds, so with a round slack, rounding errors would decide. #}
{% set slack_mps, fewest_points, signal_points = 1.001, 3, 12 %}

with compared as (
    select
        profiles.run_key,
        profiles.point,
        modes.mode_id,
        profiles.step_seconds - usual.step_seconds as extra_seconds,
        profiles.kwh_a_kt - usual.kwh_a_kt as extra_kwh_a_kt,
        -- A train is still making up its speed for a while after the signal.
        bool_or(profiles.has_unusual_signal) over (
            partition by profiles.run_key order by profiles.point rows {{ signal_points }} preceding
        ) as follows_signal,
        case
            when profiles.speed_mps < usual.speed_mps_p10 - {{ slack_mps }} then 'slower'
            when usual.phase = 'coasting' and profiles.power > 0.5 then 'power instead of coasting'
            when profiles.speed_mps > usual.speed_mps_p90 + {{ slack_mps }} then 'faster'
        end as difference
    from {{ ref('int_profiles') }} as profiles
    inner join {{ ref('int_run_facts') }} as runs on profiles.run_key = runs.run_key
    inner join {{ ref('int_modes') }} as modes
        on runs.section_id = modes.section_id and runs.stop_pattern = modes.stop_pattern and modes.is_recommended
    inner join {{ ref('int_mode_points') }} as usual on modes.mode_id = usual.mode_id and profiles.point = usual.point
),

differing as (
    select * from compared
    where difference is not null
)

select
    run_key,
    mode_id,
    difference,
    min(point) as first_point,
    max(point) as last_point,
    {{ stable_sum('extra_seconds') }} as extra_seconds,
    {{ stable_sum('extra_kwh_a_kt') }} as extra_kwh_a_kt,
    -- No signal asks for more speed.
    difference != 'faster' and bool_or(follows_signal) as follows_signal
from {{ streaks('differing', 'run_key', 'difference') }} as numbered
group by run_key, mode_id, difference, streak
having count(*) >= {{ fewest_points }}
