-- Which kinds of passenger are likeliest to lapse, and what is at risk?
-- depends_on: {{ ref('dim_passengers') }}
-- depends_on: {{ ref('fct_lapse_risks') }}
select
    people.usual_channel,
    people.usual_seat_class,
    count(*) as passengers,
    avg(risks.lapse_probability) as mean_lapse_probability,
    sum(risks.value_at_risk) as value_at_risk
from passengers.fct_lapse_risks as risks
inner join passengers.dim_passengers as people on risks.passenger_key = people.passenger_key
group by people.usual_channel, people.usual_seat_class
order by mean_lapse_probability desc
