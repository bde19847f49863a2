{{ incremental_by('int_passenger_histories') }}

-- Refunded tickets are only counted, so their other columns are blanked.
with tickets as (
    select
        timed.passenger_key,
        {% for column in [
            'ticket_id', 'departed_at', 'departed_at_utc', 'booked_at_utc', 'fare', 'distance_km',
            'is_points_redemption', 'purchaser_key'
        ] %}
            case when timed.is_valid then timed.{{ column }} end as {{ column }},
        {% endfor %}
        histories.history_hash
    from {{ with_local_times(ref('int_tickets'), ['departed_at_utc']) }} as timed
    inner join {{ not_yet_built(ref('int_passenger_histories')) }} as histories
        on timed.passenger_key = histories.passenger_key
),

timed_tickets as (
    select
        *,
        cast(departed_at as date) as departed_date,
        {{ seconds_between('booked_at_utc', 'departed_at_utc') }} / 86400 as lead_days
    from tickets
)

select
    passenger_key,
    history_hash,
    count(departed_at) as tickets,
    count(*) - count(departed_at) as refunded_tickets,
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
    avg(cast({{ iso_weekday('departed_at') }} >= 6 as integer)) as weekend_share,
    avg(cast({{ is_peak('departed_at') }} as integer)) as peak_share,
    avg(cast(is_points_redemption as integer)) as points_share,
    avg(cast(purchaser_key = passenger_key as integer)) as self_purchased_share
from timed_tickets
group by passenger_key, history_hash
