select
    train_id,
    opened_at as opened_at_utc,
    closed_at as closed_at_utc,
    coalesce(fault_type, '') as fault_type,
    landed_at as landed_at_utc
from {{ latest_rows(source('landing', 'work_orders'), 'train_id, opened_at, fault_type') }} as orders
