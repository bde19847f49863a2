with companions as (
    select
        passenger_key,
        count(*) as companions
    from {{ ref('int_co_travel') }}
    group by passenger_key
)

select
    {{ key_text('habits.passenger_key') }} as passenger_key,
    customers.gender,
    {{ age_years('customers.birth_year', 'period.as_of_date') }} as age_years,
    customers.home_city,
    customers.has_marketing_consent,
    habits.first_travel_date,
    habits.last_travel_date,
    {{ days_between('habits.first_travel_date', 'period.as_of_date') }} as tenure_days,
    {{ days_between('habits.last_travel_date', 'period.as_of_date') }} as days_since_travel,
    habits.travel_days,
    habits.tickets,
    habits.refunded_tickets,
    coalesce(totals.rail_trips, 0) as rail_trips,
    coalesce(totals.hidden_trips, 0) as hidden_trips,
    coalesce(totals.segments_travelled, 0) as segments_travelled,
    habits.total_fare,
    habits.mean_fare,
    habits.total_km,
    habits.mean_km,
    habits.mean_booking_lead_days,
    habits.weekend_share,
    habits.peak_share,
    habits.points_share,
    habits.self_purchased_share,
    {{ ratio('totals.trips_with_transfer', 'totals.rail_trips') }} as transfer_share,
    favourites.usual_origin_city,
    favourites.usual_seat_class,
    favourites.usual_channel,
    coalesce(companions.companions, 0) as companions,
    coalesce(purchasers.people_bought_for, 0) as people_bought_for,
    coalesce(purchasers.is_likely_reseller, false) as is_likely_reseller
from {{ ref('int_passenger_habits') }} as habits
cross join {{ ref('int_passenger_period') }} as period
left join {{ ref('stg_passengers') }} as customers on habits.passenger_key = customers.passenger_key
left join {{ ref('int_passenger_totals') }} as totals on habits.passenger_key = totals.passenger_key
left join {{ ref('int_passenger_favourites') }} as favourites on habits.passenger_key = favourites.passenger_key
left join companions on habits.passenger_key = companions.passenger_key
left join {{ ref('int_purchasers') }} as purchasers on habits.passenger_key = purchasers.purchaser_key
