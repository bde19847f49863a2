with distances as (
    select
        runs.mode_id,
        runs.vehicle_id,
        runs.started_at,
        -- Two runs are equally far from their median, but for rounding.
        round(avg(pow(profiles.speed_mps - usual.speed_mps_p50, 2)), 3) as distance
    from {{ ref('int_profiles') }} as profiles
    inner join {{ ref('int_mode_runs') }} as runs on profiles.run_key = runs.run_key and runs.is_telling
    inner join {{ ref('int_mode_points') }} as usual on runs.mode_id = usual.mode_id and profiles.point = usual.point
    group by runs.mode_id, runs.run_key, runs.vehicle_id, runs.started_at
)

select *
from (
    select
        *,
        row_number() over (partition by mode_id order by distance, started_at, vehicle_id) as place
    from distances
) as ranked
where place = 1
