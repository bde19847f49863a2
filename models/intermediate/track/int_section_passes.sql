{{ incremental_by('int_legs') }}

select
    energy.history_hash,
    energy.section,
    count(*) as metres,
    cast(avg(energy.speed_mps) as float) as speed_mps,
    cast(avg(energy.energy_y) as float) as energy_y,
    cast(avg(energy.energy_z) as float) as energy_z
from {{ ref('int_energy') }} as energy
semi join {{ not_yet_built(ref('int_legs')) }} as legs on energy.history_hash = legs.history_hash
group by energy.history_hash, energy.section
