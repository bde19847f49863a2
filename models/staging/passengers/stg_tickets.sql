select
    tickets.ticket_id,
    tickets.passenger_key,
    tickets.purchaser_key,
    tickets.order_id,
    tickets.origin_station_id,
    tickets.destination_station_id,
    tickets.departed_at as departed_at_utc,
    tickets.arrived_at as arrived_at_utc,
    tickets.booked_at as booked_at_utc,
    tickets.fare,
    -- Sales systems write 0 where they have no distance.
    case when tickets.distance_km >= 0.001 then tickets.distance_km end as distance_km,
    tickets.seat_class,
    tickets.channel,
    tickets.is_points_redemption,
    coalesce(tickets.status = 'valid', true) as is_valid,
    tickets.file_number,
    tickets.row_number,
    tickets.landed_at as landed_at_utc
from {{ source('landing', 'tickets') }} as tickets
anti join {{ ref('stg_superseded_tickets') }} as superseded
    on tickets.file_number = superseded.file_number and tickets.row_number = superseded.row_number
