-- Where do drivers speed, brake harshly, or power up again before a stop?
-- depends_on: {{ ref('fct_driving_events') }}
select
    section_id,
    floor(from_m / 500) / 2 as from_km,
    event,
    count(*) as events,
    count(distinct driver_key) as drivers
from driving.fct_driving_events
group by section_id, from_km, event
order by events desc
limit 50
