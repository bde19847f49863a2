with known_days as (
    select
        people.cut_off_date,
        days.*,
        {{ days_between('days.travel_date', 'people.cut_off_date') }} as age_days,
        coalesce(days.next_travel_date > people.cut_off_date, true) as is_latest
    from {{ ref('int_travel_days') }} as days
    inner join {{ ref('int_cut_off_passengers') }} as people on days.passenger_key = people.passenger_key
    where days.travel_date <= people.cut_off_date and people.hops <= 1
),

profiles as (
    select
        cut_off_date,
        passenger_key,
        min(age_days) as days_since_travel,
        max(age_days) as tenure_days,
        count(*) as travel_days,
        count(case when age_days < 30 then 1 end) as travel_days_30,
        count(case when age_days < 90 then 1 end) as travel_days_90,
        {{ faded_count('age_days', 7) }} as days_halved_weekly,
        {{ faded_count('age_days', 21) }} as days_halved_3_weekly,
        {{ faded_count('age_days', 60) }} as days_halved_60,
        {{ faded_count('age_days', 180) }} as days_halved_180,
        -- The gap that a random day falls in, so that a weekend's two trips do not make the rhythm look daily.
        {{ ratio('sum(cast(gap_days as bigint) * gap_days)', 'sum(gap_days)') }} as typical_gap_days,
        max(gap_days) as longest_gap_days,
        max(case when is_latest then gap_days end) as last_gap_days,
        avg(tickets) as tickets_a_day,
        avg(cast({{ iso_weekday('travel_date') }} >= 6 as integer)) as weekend_share,
        {{ ratio('sum(peak_tickets)', 'sum(tickets)') }} as peak_share,
        {{ ratio('sum(points_tickets)', 'sum(tickets)') }} as points_share,
        {{ ratio('sum(self_purchased_tickets)', 'sum(tickets)') }} as self_purchased_share,
        {{ ratio('sum(fare)', 'sum(priced_tickets)') }} as mean_fare,
        {{ ratio('sum(distance_km)', 'sum(measured_tickets)') }} as mean_km,
        {{ ratio('sum(lead_seconds)', 'sum(booked_tickets)') }} / 86400 as mean_booking_lead_days,
        cast(sum(case when age_days < 365 then fare end) as double) as fare_last_year,
        -- The outcome, which is no feature.
        max(case when is_latest then next_travel_date end) as next_travel_date
    from known_days
    group by cut_off_date, passenger_key
)

select
    profiles.*,
    {{ ratio('profiles.days_since_travel', 'profiles.typical_gap_days') }} as overdue_ratio,
    {{ ratio('profiles.travel_days', 'profiles.tenure_days + 7') }} as travel_day_share,
    {{ age_years('customers.birth_year', 'profiles.cut_off_date') }} as age_years,
    case
        when lower(customers.gender) in ('f', 'female', 'w', 'woman', '女') then 1
        when lower(customers.gender) in ('m', 'male', 'man', '男') then 0
    end as is_female
from profiles
left join {{ ref('stg_passengers') }} as customers on profiles.passenger_key = customers.passenger_key
