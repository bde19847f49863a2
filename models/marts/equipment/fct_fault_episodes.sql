select
    train_id,
    fault_type,
    started_at,
    started_at_utc,
    ended_at,
    fault_records,
    cabs,
    hours_since_previous,
    is_misdated
from {{ ref('int_episodes') }}
