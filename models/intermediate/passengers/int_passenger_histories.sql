with histories as (
    select
        passenger_key,
        bit_xor({{ hash_of('file_number, row_number, landed_at_utc, origin_city, destination_city') }}) as tickets_hash
    from {{ ref('int_tickets') }}
    group by passenger_key
)

select
    histories.passenger_key,
    {{ hash_of('histories.passenger_key, histories.tickets_hash, settings.definitions_digest') }} as history_hash
from histories
cross join {{ ref('stg_settings') }} as settings
