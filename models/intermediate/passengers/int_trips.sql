{{ incremental_by('int_passenger_histories') }}

with legs as (
    select
        histories.history_hash,
        tickets.*
    from {{ ref('int_tickets') }} as tickets
    inner join {{ not_yet_built(ref('int_passenger_histories')) }} as histories
        on tickets.passenger_key = histories.passenger_key
    where tickets.is_valid
),

{{ chain_trips('legs', 'passenger_key, history_hash') }}

select * from chained_trips
