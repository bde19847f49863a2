{{ incremental_by('int_pass_samples') }}

select
    slices.history_hash,
    slices.sensor_id,
    min(slices.second) as first_second,
    max(slices.second) as last_second,
    count(*) / count(distinct slices.second) >= 10 as is_dense,
    max(greatest(slices.energy_x, slices.energy_y, slices.energy_z)) > 1e-10 as is_alive
from {{ ref('int_slices') }} as slices
semi join {{ not_yet_built(ref('int_pass_samples')) }} as passes on slices.history_hash = passes.history_hash
group by slices.history_hash, slices.sensor_id
