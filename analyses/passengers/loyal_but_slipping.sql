-- On which segments are loyal passengers expected to slip?
-- depends_on: {{ ref('fct_group_forecasts') }}
select
    origin_city,
    destination_city,
    count(*) as loyal_passengers,
    sum(probability_low + probability_moderate) as expected_to_slip
from passengers.fct_group_forecasts
where current_group in ('high', 'very_high')
group by origin_city, destination_city
order by expected_to_slip desc
