with both_ways as (
    select
        origin_city,
        destination_city,
        distance_km,
        file_number,
        row_number,
        false as is_reversed
    from {{ source('landing', 'city_distances') }}

    union all

    select
        destination_city as origin_city,
        origin_city as destination_city,
        distance_km,
        file_number,
        row_number,
        true as is_reversed
    from {{ source('landing', 'city_distances') }}
),

ranked as (
    select
        *,
        -- A later file corrects both directions, unless it lists each of them.
        row_number() over (
            partition by origin_city, destination_city
            order by file_number desc, is_reversed asc, row_number desc
        ) as preference
    from both_ways
)

select
    origin_city,
    destination_city,
    distance_km
from ranked
where preference = 1
