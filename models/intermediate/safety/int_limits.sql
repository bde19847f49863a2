{% set tangent = 'tan(radians(settings.flange_angle_degrees))' %}

with measures as (
    select {{ each_measure([]) }}
),

worked_out as (
    select
        limits.profile,
        measures.measure,
        limits.profile = settings.limit_profile as is_in_force,
        limits.source,
        limits.limit_value * case limits.rule
            when 'prudhomme' then 10 + settings.axle_load_kn / 3
            when 'nadal'
                then ({{ tangent }} - settings.flange_friction) / (1 + settings.flange_friction * {{ tangent }})
            else 1
        end as limit_value,
        case
            when limits.profile != settings.limit_profile then null
            when limits.quantity = 'yq' then settings.yq_limit
            when limits.quantity = 'unloading' then settings.unloading_limit
            else settings.lateral_force_limit_kn
        end as own_limit
    from {{ ref('safety_limits') }} as limits
    inner join measures on measures.measure like concat(limits.quantity, '%')
    cross join {{ ref('stg_settings') }} as settings
)

select
    profile,
    measure,
    is_in_force,
    coalesce(own_limit, limit_value) as limit_value,
    case when own_limit is null then source else 'The settings' end as source
from worked_out
