select
    train_id,
    first_recorded_date,
    last_recorded_date,
    records,
    operating_hours
from {{ ref('int_trains') }}
