-- Which trains are likeliest to fail this week, and why?
-- depends_on: {{ ref('dim_equipment_period') }}
-- depends_on: {{ ref('fct_fault_risks') }}
select
    risks.train_id,
    risks.fault_type,
    risks.probability,
    risks.reasons
from equipment.fct_fault_risks as risks
inner join equipment.dim_equipment_period as period on risks.as_of_date = period.as_of_date
where risks.probability is not null
order by risks.probability desc
limit 20
