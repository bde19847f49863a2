{% set quiet_factor, vague_m = 5, 10 %}

with levels as (
    select
        history_hash,
        sqrt(median(coalesce(energy_z, 0) + coalesce(energy_y, 0))) as rms
    from {{ ref('int_section_passes') }}
    group by history_hash
),

legs as (
    select
        legs.history_hash,
        legs.pass_id,
        legs.scatter_m,
        levels.rms,
        aligned.is_refined,
        max(case when aligned.is_refined then 1 else 0 end) over on_line = 1 as are_others_refined,
        median(case when aligned.is_refined then levels.rms end) over by_instrument as usual_rms
    from {{ ref('int_legs') }} as legs
    inner join levels on legs.history_hash = levels.history_hash
    inner join {{ ref('aligned_legs') }} as aligned on legs.history_hash = aligned.history_hash
    window
        on_line as (partition by legs.line_id, legs.direction),
        by_instrument as (partition by legs.vehicle_id, legs.sensor_id)
)

select
    history_hash,
    pass_id,
    case
        when is_refined then null
        when rms < usual_rms / {{ quiet_factor }} then 'its sensor is far quieter than usual, as if it were unplugged'
        when are_others_refined and scatter_m > {{ vague_m }}
            then 'its GPS is poor, and its vibration was not recognised'
    end as problem
from legs
