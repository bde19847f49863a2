-- At which distances does rail lose the most trips?
-- depends_on: {{ ref('fct_distance_band_competition') }}
select
    from_km,
    to_km,
    rail_trips,
    competition_intensity,
    competition_intensity_low,
    competition_intensity_high,
    revenue_at_stake
from passengers.fct_distance_band_competition
order by competition_intensity_low desc, from_km asc
