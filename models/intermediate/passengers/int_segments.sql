with travelled as (
    select
        origin_city,
        destination_city,
        count(*) as passengers,
        cast(sum(rail_trips) as bigint) as rail_trips,
        cast(sum(hidden_trips) as bigint) as hidden_trips
    from {{ ref('int_passenger_segments') }}
    group by origin_city, destination_city
),

candidates as (
    select
        travelled.*,
        listed.distance_km as listed_km,
        ticketed.median_km,
        case
            when origins.city is not null and destinations.city is not null
                then {{ great_circle_km(
                    'origins.latitude', 'origins.longitude', 'destinations.latitude', 'destinations.longitude'
                ) }}
        end as great_circle_km,
        ticketed.revenue,
        ticketed.tickets_with_fare
    from travelled
    left join {{ ref('stg_city_distances') }} as listed
        on travelled.origin_city = listed.origin_city and travelled.destination_city = listed.destination_city
    left join {{ ref('int_ticketed_segments') }} as ticketed
        on travelled.origin_city = ticketed.origin_city and travelled.destination_city = ticketed.destination_city
    left join {{ ref('int_cities') }} as origins on travelled.origin_city = origins.city
    left join {{ ref('int_cities') }} as destinations on travelled.destination_city = destinations.city
),

measured as (
    select
        *,
        coalesce(listed_km, median_km, great_circle_km) as distance_km,
        case
            when listed_km is not null then 'city_distances'
            when median_km is not null then 'tickets'
            when great_circle_km is not null then 'great_circle'
        end as distance_source,
        {{ ratio('revenue', 'tickets_with_fare') }} as mean_fare
    from candidates
),

network as (
    select {{ ratio('sum(revenue)', stable_sum('(distance_km * tickets_with_fare)')) }} as fare_per_km
    from measured
    where distance_km is not null
)

select
    measured.origin_city,
    measured.destination_city,
    measured.passengers,
    measured.rail_trips,
    measured.hidden_trips,
    measured.distance_km,
    measured.distance_source,
    case
        when measured.distance_km < settings.first_band_km then 0
        else 1 + cast(floor((measured.distance_km - settings.first_band_km) / settings.band_width_km) as integer)
    end as band_number,
    coalesce(measured.mean_fare, measured.distance_km * network.fare_per_km) as fare,
    case
        when measured.mean_fare is not null then 'tickets'
        when measured.distance_km * network.fare_per_km is not null then 'fare_per_km'
    end as fare_source
from measured
cross join network
cross join {{ ref('stg_settings') }} as settings
