{{ config(materialized='view') }}

select
    tickets.*,
    coalesce(origins.city, tickets.origin_station_id) as origin_city,
    coalesce(destinations.city, tickets.destination_station_id) as destination_city
from {{ ref('stg_tickets') }} as tickets
left join {{ ref('stg_stations') }} as origins on tickets.origin_station_id = origins.station_id
left join {{ ref('stg_stations') }} as destinations on tickets.destination_station_id = destinations.station_id
where tickets.departed_at_utc
    <= (select max(period.last_ticket_at_utc) from {{ ref('int_passenger_period') }} as period)
