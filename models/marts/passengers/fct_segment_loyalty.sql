with counted as (
    select
        travel.passenger_key,
        travel.origin_city,
        travel.destination_city,
        travel.rail_trips,
        travel.hidden_trips,
        segments.distance_km,
        case
            when segments.band_number is not null then cast(sum(travel.rail_trips) over band as bigint)
        end as band_rail_trips,
        case
            when segments.band_number is not null then cast(sum(travel.hidden_trips) over band as bigint)
        end as band_hidden_trips,
        totals.rail_trips as all_rail_trips,
        totals.hidden_trips as all_hidden_trips
    from {{ ref('int_passenger_segments') }} as travel
    inner join {{ ref('int_segments') }} as segments
        on travel.origin_city = segments.origin_city and travel.destination_city = segments.destination_city
    inner join {{ ref('int_passenger_totals') }} as totals on travel.passenger_key = totals.passenger_key
    window band as (partition by travel.passenger_key, segments.band_number)
),

loyalties as (
    select
        *,
        {{ loyalty_columns('rail_trips', 'hidden_trips', 'segment_loyalty') }},
        {{ loyalty_columns('band_rail_trips', 'band_hidden_trips', 'distance_loyalty') }},
        {{ loyalty_columns('all_rail_trips', 'all_hidden_trips', 'overall') }}
    from counted
),

indexed as (
    select
        loyalties.*,
        {{ loyalty_index('segment_loyalty', 'distance_loyalty', 'overall') }} as loyalty_index,
        {{ loyalty_index('segment_loyalty_low', 'distance_loyalty_low', 'overall_low') }} as loyalty_index_low,
        {{ loyalty_index('segment_loyalty_high', 'distance_loyalty_high', 'overall_high') }} as loyalty_index_high
    from loyalties
    cross join {{ ref('stg_settings') }} as settings
)

select
    {{ key_text('indexed.passenger_key') }} as passenger_key,
    indexed.origin_city,
    indexed.destination_city,
    indexed.distance_km,
    indexed.rail_trips,
    indexed.hidden_trips,
    indexed.segment_loyalty,
    indexed.segment_loyalty_low,
    indexed.segment_loyalty_high,
    indexed.band_rail_trips,
    indexed.band_hidden_trips,
    indexed.distance_loyalty,
    indexed.distance_loyalty_low,
    indexed.distance_loyalty_high,
    indexed.loyalty_index,
    indexed.loyalty_index_low,
    indexed.loyalty_index_high,
    {{ loyalty_group('indexed.loyalty_index') }} as loyalty_group,
    {{ loyalty_group('indexed.loyalty_index_low') }} as loyalty_group_low,
    {{ loyalty_group('indexed.loyalty_index_high') }} as loyalty_group_high
from indexed
cross join {{ ref('stg_settings') }} as settings
