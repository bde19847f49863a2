with days as (
    select
        timed.passenger_key,
        cast(timed.departed_at as date) as travel_date,
        count(*) as tickets,
        count(timed.fare) as priced_tickets,
        sum(timed.fare) as fare,
        count(timed.distance_km) as measured_tickets,
        sum(cast(timed.distance_km as decimal(12, 3))) as distance_km,
        count(timed.booked_at_utc) as booked_tickets,
        sum(cast({{ seconds_between('timed.booked_at_utc', 'timed.departed_at_utc') }} as bigint)) as lead_seconds,
        sum(cast({{ is_peak('timed.departed_at') }} as integer)) as peak_tickets,
        sum(cast(timed.is_points_redemption as integer)) as points_tickets,
        sum(cast(timed.purchaser_key = timed.passenger_key as integer)) as self_purchased_tickets
    from {{ with_local_times(ref('int_tickets'), ['departed_at_utc']) }} as timed
    where timed.is_valid and exists (select 1 from {{ ref('int_cut_offs') }})
    group by timed.passenger_key, travel_date
)

select
    *,
    {{ days_between('lag(travel_date) over in_order', 'travel_date') }} as gap_days,
    lead(travel_date) over in_order as next_travel_date
from days
window in_order as (partition by passenger_key order by travel_date)
