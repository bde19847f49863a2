select
    fault_type,
    signal,
    real_records,
    real_p25,
    generated_p25,
    real_p50,
    generated_p50,
    real_p75,
    generated_p75,
    distance,
    model_id
from {{ ref('fault_findings') }}
where distance is not null
