{{ incremental_by('int_ticket_days') }}

with members as (
    select
        days.history_hash,
        timed.order_id,
        timed.departed_at_utc,
        timed.passenger_key,
        count(*) as tickets,
        {{ stable_sum(ticket_value('timed')) }} as ticket_value,
        count(*) over (partition by timed.order_id, timed.departed_at_utc) as party_size
    from {{ with_local_times(ref('stg_tickets'), ['departed_at_utc']) }} as timed
    inner join {{ not_yet_built(ref('int_ticket_days')) }} as days
        on cast(timed.departed_at as date) = days.departed_date
    where timed.is_valid and timed.order_id is not null
    group by days.history_hash, timed.order_id, timed.departed_at_utc, timed.passenger_key
),

small_parties as (
    select members.*
    from members
    cross join {{ ref('stg_settings') }} as settings
    where members.party_size between 2 and settings.max_party_size
)

select
    travellers.history_hash,
    travellers.departed_at_utc,
    travellers.passenger_key,
    companions.passenger_key as companion_key,
    travellers.order_id,
    travellers.tickets,
    travellers.ticket_value / (travellers.party_size - 1) as shared_value
from small_parties as travellers
inner join small_parties as companions
    on travellers.order_id = companions.order_id
        and travellers.departed_at_utc = companions.departed_at_utc
        and travellers.passenger_key != companions.passenger_key
