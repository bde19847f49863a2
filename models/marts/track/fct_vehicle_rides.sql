{% set fewest_passes, spread_of_loads = 3, 0.1 %}

with passes as (
    select
        differences.vehicle_id,
        differences.axis,
        avg(differences.difference) as difference
    from {{ ref('int_ride_differences') }} as differences
    inner join {{ ref('int_legs') }} as legs on differences.history_hash = legs.history_hash
    group by differences.vehicle_id, differences.axis, legs.pass_id
),

rides as (
    select
        vehicle_id,
        axis,
        count(*) as passes,
        {{ steady('avg(difference)') }} as difference,
        -- A few passes may agree by chance, but never better than their loads do.
        {{ steady('2 * greatest(stddev_samp(difference), ' ~ spread_of_loads ~ ') / sqrt(count(*))') }} as margin
    from passes
    group by vehicle_id, axis
)

select
    rides.vehicle_id,
    rides.axis,
    rides.passes,
    exp(rides.difference) as ride_ratio,
    exp(rides.difference - rides.margin) as ride_ratio_low,
    exp(rides.difference + rides.margin) as ride_ratio_high,
    case
        when rides.passes >= {{ fewest_passes }}
            then exp(rides.difference) >= settings.rough_ride_ratio and rides.difference > rides.margin
    end as is_rougher
from rides
cross join {{ ref('stg_settings') }} as settings
