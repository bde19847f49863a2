{{ config(materialized='incremental', pre_hook="{{ drop_outdated(ref('int_passenger_histories')) }}") }}

with tickets as (
    select
        histories.history_hash,
        timed.*
    from {{ with_local_times(ref('int_tickets'), ['departed_at_utc']) }} as timed
    inner join {{ not_yet_built(ref('int_passenger_histories')) }} as histories
        on timed.passenger_key = histories.passenger_key
),

valid_tickets as (
    select
        *,
        cast(departed_at as date) as departed_date,
        {{ iso_weekday('departed_at') }} >= 6 as is_weekend,
        {{ seconds_between('booked_at_utc', 'departed_at_utc') }} / 86400 as lead_days
    from tickets
    where is_valid
),

counts as (
    select
        passenger_key,
        history_hash,
        count(*) filter (where not is_valid) as refunded_tickets
    from tickets
    group by passenger_key, history_hash
),

habits as (
    select
        passenger_key,
        count(*) as tickets,
        -- Samples are drawn by this and not by the key, so that they do not depend on the workspace's secret.
        min(
            cast(floor({{ microseconds('departed_at_utc') }} / 6e7) as bigint) * 1073741824
            + {{ draw('ticket_id') }} % 1073741824
        ) as first_ticket_mark,
        min(departed_date) as first_travel_date,
        max(departed_date) as last_travel_date,
        count(distinct departed_date) as travel_days,
        cast(sum(fare) as decimal(38, 4)) as total_fare,
        {{ ratio('sum(fare)', 'count(fare)') }} as mean_fare,
        {{ stable_sum('distance_km') }} as total_km,
        {{ ratio(stable_sum('distance_km'), 'count(distance_km)') }} as mean_km,
        {{ ratio(stable_sum('lead_days'), 'count(lead_days)') }} as mean_booking_lead_days,
        avg(cast(is_weekend as integer)) as weekend_share,
        avg(cast({{ is_peak('departed_at') }} as integer)) as peak_share,
        avg(cast(is_points_redemption as integer)) as points_share,
        avg(cast(purchaser_key = passenger_key as integer)) as self_purchased_share
    from valid_tickets
    group by passenger_key
),

origins as (
    {{ most_common('valid_tickets', 'passenger_key', 'origin_city') }}
),

seat_classes as (
    {{ most_common('valid_tickets', 'passenger_key', 'seat_class') }}
),

channels as (
    {{ most_common('valid_tickets', 'passenger_key', 'channel') }}
)

select
    counts.passenger_key,
    counts.history_hash,
    counts.refunded_tickets,
    habits.tickets,
    habits.first_ticket_mark,
    habits.first_travel_date,
    habits.last_travel_date,
    habits.travel_days,
    habits.total_fare,
    habits.mean_fare,
    habits.total_km,
    habits.mean_km,
    habits.mean_booking_lead_days,
    habits.weekend_share,
    habits.peak_share,
    habits.points_share,
    habits.self_purchased_share,
    origins.origin_city as usual_origin_city,
    seat_classes.seat_class as usual_seat_class,
    channels.channel as usual_channel
from counts
left join habits on counts.passenger_key = habits.passenger_key
left join origins on counts.passenger_key = origins.passenger_key
left join seat_classes on counts.passenger_key = seat_classes.passenger_key
left join channels on counts.passenger_key = channels.passenger_key
