-- Why has this passenger this loyalty index?
-- depends_on: {{ ref('fct_passenger_loyalty') }}
-- depends_on: {{ ref('fct_segment_loyalty') }}
-- The index is a weighted mean of the three loyalties: by default 0.6, 0.3 and 0.1.
with chosen as (
    -- Put a passenger_key here. This one has the most trips by other means.
    select passenger_key
    from passengers.fct_passenger_loyalty
    order by hidden_trips desc, passenger_key asc
    limit 1
)

select
    segments.passenger_key,
    segments.origin_city,
    segments.destination_city,
    segments.loyalty_index,
    segments.loyalty_group,
    segments.segment_loyalty,
    concat(segments.rail_trips, ' of ', segments.rail_trips + segments.hidden_trips) as by_rail_on_the_segment,
    segments.distance_loyalty,
    segments.band_rail_trips || ' of ' || (segments.band_rail_trips + segments.band_hidden_trips) as at_that_distance,
    overall.rail_loyalty,
    concat(overall.rail_trips, ' of ', overall.rail_trips + overall.hidden_trips) as over_all
from chosen
inner join passengers.fct_segment_loyalty as segments on chosen.passenger_key = segments.passenger_key
inner join passengers.fct_passenger_loyalty as overall on chosen.passenger_key = overall.passenger_key
order by segments.loyalty_index, segments.origin_city, segments.destination_city
