select
    person_id as driver_id,
    {{ key_text('person_key', 'D') }} as driver_key
from {{ source('landing', 'id_map') }}
where population = 'driver'
group by person_id, person_key
