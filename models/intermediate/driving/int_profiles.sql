{% set points = profile_points() %}

with steps as (
    select
        runs.section_id,
        points.*,
        sections.length_m / {{ points }} as step_m,
        coalesce(lag(points.speed_mps) over along, points.entry_speed_mps, points.speed_mps) as earlier_mps,
        points.seconds - coalesce(lag(points.seconds) over along, 0) as step_seconds
    from {{ ref('int_resampled') }} as points
    inner join {{ ref('int_section_runs') }} as runs on points.run_key = runs.run_key
    inner join {{ ref('int_line_sections') }} as sections on runs.section_id = sections.section_id
    window along as (partition by points.run_key order by points.point)
),

rates as (
    select
        *,
        (pow(speed_mps, 2) - pow(earlier_mps, 2)) / 2 as gained_energy,
        -- Over three steps, since recorders round the speed.
        avg((pow(speed_mps, 2) - pow(earlier_mps, 2)) / 2 / step_m) over around as acceleration
    from steps
    window around as (partition by run_key order by point rows between 1 preceding and 1 following)
),

phased as (
    select
        *,
        case
            when power is null
                then case
                        when acceleration > 0.06 then 'accelerating'
                        when acceleration < -0.12 then 'braking'
                        else 'cruising'
                    end
            when braking_share >= 0.4 then case when acceleration < -0.06 then 'braking' else 'cruising' end
            when coasting_share >= 0.6 then 'coasting'
            when acceleration > 0.04 then 'accelerating'
            else 'cruising'
        end as raw_phase
    from rates
)

select
    phased.run_key,
    phased.section_id,
    phased.point,
    phased.speed_mps,
    phased.seconds,
    phased.notch,
    phased.signal_aspect,
    phased.power,
    phased.brake,
    phased.coasting_share,
    phased.notch_range,
    phased.has_stop,
    phased.earlier_mps,
    cast(phased.step_seconds as float) as step_seconds,
    cast(phased.acceleration as float) as acceleration,
    {{ settled_phase('phased.raw_phase') }} as phase,
    phased.signal_aspect not in (usual.usual_aspect, usual.lag_aspect, usual.lead_aspect) as has_unusual_signal,
    -- Where nearly all trains stop, they are alike in that, and nothing needs to be allowed for.
    phased.has_stop and usual.stopping_share between 0.03 and 0.9 as has_usual_stop,
    -- Work at the wheel, in kWh for each 1,000 t: the gain in speed, with 6% for turning masses, and what is lost.
    cast(case
        when phased.power = 0 or (phased.power is null and phased.raw_phase = 'braking') then 0
        -- Sparse samples can leave a notch standing over braking.
        when phased.acceleration < -0.25 then 0
        else 1.06 * (phased.gained_energy + coalesce(
                usual.coasting_loss, phased.step_m * (0.013 + 4e-5 * pow(phased.speed_mps, 2))
            )) / 3.6
    end as float) as kwh_a_kt
from phased
inner join {{ ref('int_section_points') }} as usual
    on phased.section_id = usual.section_id and phased.point = usual.point
window along as (partition by phased.run_key order by phased.point)
