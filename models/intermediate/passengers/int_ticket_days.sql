with days as (
    select
        cast(departed_at as date) as departed_date,
        count(*) filter (where is_valid) as valid_tickets,
        bool_or(is_valid and departed_at_utc <= landed_at_utc) as is_observed,
        min(departed_at_utc) filter (where is_valid) as first_valid_at_utc,
        max(departed_at_utc) filter (where is_valid) as last_valid_at_utc,
        max(departed_at_utc) as last_ticket_at_utc,
        bit_xor({{ hash_of('file_number, row_number, landed_at_utc') }}) as tickets_hash
    from {{ with_local_times(ref('stg_tickets'), ['departed_at_utc']) }} as timed
    group by departed_date
)

select
    days.*,
    {{ hash_of('days.departed_date, days.tickets_hash, settings.definitions_digest') }} as history_hash
from days
cross join {{ ref('stg_settings') }} as settings
