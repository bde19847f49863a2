select
    profile,
    measure,
    is_in_force,
    limit_value,
    source
from {{ ref('int_limits') }}
