with surveys as (
    select
        run_id,
        bit_xor({{ hash_of('content_hash, surveyed_on') }}) as surveys_hash
    from {{ ref('int_run_surveys') }}
    group by run_id
)

select
    runs.run_id,
    runs.direction,
    runs.samples,
    runs.step_m,
    runs.history_hash as responses_hash,
    served.model_id,
    {{ fingerprint('runs.history_hash, surveys.surveys_hash, served.model_id, served.trained_at') }} as history_hash
from {{ ref('int_runs') }} as runs
cross join {{ ref('safety_model') }} as served
left join surveys on runs.run_id = surveys.run_id
