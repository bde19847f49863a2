select
    person_id as passenger_id,
    {{ key_text('person_key') }} as passenger_key
from {{ source('landing', 'id_map') }}
where population = 'passenger'
group by person_id, person_key
