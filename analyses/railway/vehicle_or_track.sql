-- Which vehicles ride rougher than others on the same track?
-- depends_on: {{ ref('fct_vehicle_health') }}
select
    vehicle_id,
    ride_axis,
    ride_ratio,
    is_rougher_than_peers,
    fault_probability,
    harsh_brakings_per_100_runs
from railway.fct_vehicle_health
where ride_ratio is not null
order by ride_ratio desc
