select
    habits.passenger_key,
    {{ draw('habits.first_ticket_mark, settings.seed') }} as unit
from {{ ref('int_passenger_habits') }} as habits
cross join {{ ref('stg_settings') }} as settings
where habits.tickets > 0 and exists (select 1 from {{ ref('int_cut_offs') }})
