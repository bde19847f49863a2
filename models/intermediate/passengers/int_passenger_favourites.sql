{{ incremental_by('int_passenger_histories') }}

with choices as (
    select
        tickets.passenger_key,
        histories.history_hash,
        tickets.origin_city,
        tickets.seat_class,
        tickets.channel,
        count(*) as tickets
    from {{ ref('int_tickets') }} as tickets
    inner join {{ not_yet_built(ref('int_passenger_histories')) }} as histories
        on tickets.passenger_key = histories.passenger_key
    where tickets.is_valid
    group by tickets.passenger_key, histories.history_hash, tickets.origin_city, tickets.seat_class, tickets.channel
),

origins as (
    {{ most_common('choices', 'passenger_key, history_hash', 'origin_city') }}
),

seat_classes as (
    {{ most_common('choices', 'passenger_key', 'seat_class') }}
),

channels as (
    {{ most_common('choices', 'passenger_key', 'channel') }}
)

select
    origins.passenger_key,
    origins.history_hash,
    origins.origin_city as usual_origin_city,
    seat_classes.seat_class as usual_seat_class,
    channels.channel as usual_channel
from origins
left join seat_classes on origins.passenger_key = seat_classes.passenger_key
left join channels on origins.passenger_key = channels.passenger_key
