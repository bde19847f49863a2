select
    {{ key_text('passenger_key') }} as passenger_key,
    as_of_date,
    lapse_probability,
    cast(lapse_probability * usual_spend as decimal(38, 4)) as value_at_risk,
    reasons,
    model_id
from {{ ref('int_lapse_risks') }}
