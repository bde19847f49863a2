-- Were the alerts right, and how much warning did they give?
-- depends_on: {{ ref('fct_alert_outcomes') }}
select
    fault_type,
    count(*) as alerts,
    count(*) filter (where outcome = 'fault') as followed_by_a_fault,
    count(*) filter (where outcome = 'no_fault' and was_worked_on) as perhaps_prevented,
    count(*) filter (where outcome = 'no_fault' and not was_worked_on) as false_alarms,
    count(*) filter (where outcome = 'open') as still_open,
    avg(lead_days) as mean_warning_days
from equipment.fct_alert_outcomes
group by fault_type
order by alerts desc
