{{ config(materialized='view') }}

select
    tickets.ticket_id,
    tickets.passenger_key,
    tickets.purchaser_key,
    tickets.order_id,
    tickets.departed_at_utc,
    tickets.is_points_redemption,
    coalesce({{ ratio('tickets.fare', 'tickets.distance_km') }}, 1)
    -- Where every ticket has the same time, none is older than another.
    * coalesce({{ ratio(
        seconds_between('period.first_valid_at_utc', 'tickets.departed_at_utc'),
        seconds_between('period.first_valid_at_utc', 'period.last_valid_at_utc')
    ) }}, 1) as weight
from {{ ref('stg_tickets') }} as tickets
cross join {{ ref('int_passenger_period') }} as period
where tickets.is_valid and tickets.departed_at_utc <= period.last_valid_at_utc
