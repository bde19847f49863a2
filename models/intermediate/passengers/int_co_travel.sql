-- Most people travel alone. Finding shared orders by hash first spares sorting all the others.
with shared as (
    select {{ hash_of('order_id, departed_at_utc') }} as party_hash
    from {{ ref('int_weighted_tickets') }}
    where order_id is not null
    group by party_hash
    having count(*) > 1
),

members as (
    select
        tickets.order_id,
        tickets.departed_at_utc,
        tickets.passenger_key,
        count(*) as tickets,
        {{ stable_sum('tickets.weight') }} as weight,
        count(*) over (partition by tickets.order_id, tickets.departed_at_utc) as party_size
    from {{ ref('int_weighted_tickets') }} as tickets
    inner join shared on {{ hash_of('tickets.order_id, tickets.departed_at_utc') }} = shared.party_hash
    group by tickets.order_id, tickets.departed_at_utc, tickets.passenger_key
),

small_parties as (
    select members.*
    from members
    cross join {{ ref('stg_settings') }} as settings
    where members.party_size between 2 and settings.max_party_size
)

select
    travellers.passenger_key,
    companions.passenger_key as companion_key,
    cast(sum(travellers.tickets) as bigint) as tickets,
    {{ stable_sum('(travellers.weight / (travellers.party_size - 1))') }} as weight
from small_parties as travellers
inner join small_parties as companions
    on travellers.order_id = companions.order_id
        and travellers.departed_at_utc = companions.departed_at_utc
        and travellers.passenger_key != companions.passenger_key
group by travellers.passenger_key, companions.passenger_key
