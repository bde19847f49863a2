with legs as (
    select
        *,
        row_number() over longest_first as place,
        count(*) over (partition by pass_id, sensor_id, line_id) > 1 as has_others
    from {{ ref('int_legs') }}
    window longest_first as (partition by pass_id, sensor_id, line_id order by to_m - from_m desc, started asc)
),

-- A pass that reverses covers some metres twice. Its longer leg shows here, and both count for condition.
shadowed as (
    select
        history_hash,
        chainage_m
    from (
        select
            energy.history_hash,
            energy.chainage_m,
            legs.place,
            min(legs.place) over (partition by legs.pass_id, legs.sensor_id, legs.line_id, energy.chainage_m) as best
        from {{ ref('int_energy') }} as energy
        inner join legs on energy.history_hash = legs.history_hash
        where legs.has_others
    ) as covered
    where place > best
)

select
    legs.pass_id,
    legs.sensor_id,
    legs.line_id,
    energy.chainage_m,
    legs.direction,
    legs.passed_on,
    {% for column in ['speed_mps', 'energy_x', 'energy_y', 'energy_z', 'smoothed_x', 'smoothed_y', 'smoothed_z'] %}
        cast(energy.{{ column }} as double) as {{ column }},
    {% endfor %}
    legs.stretch_number
from {{ ref('int_energy') }} as energy
inner join legs on energy.history_hash = legs.history_hash
anti join shadowed on energy.history_hash = shadowed.history_hash and energy.chainage_m = shadowed.chainage_m
