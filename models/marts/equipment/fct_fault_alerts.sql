select
    scores.as_of_date,
    scores.train_id,
    scores.alert_priority as priority,
    scores.train_probability as probability,
    scores.fault_type,
    scores.reasons,
    scores.as_of_date = plan.as_of_date as is_newest,
    scores.model_id
from {{ ref('fault_scores') }} as scores
cross join {{ ref('int_fault_plan') }} as plan
where scores.alert_priority is not null
