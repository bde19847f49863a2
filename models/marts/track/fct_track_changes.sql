select
    line_id,
    direction,
    from_m,
    changed_on,
    to_m,
    case when size > 0 then 'worse' else 'better' end as change,
    has_work_record,
    exp(size) as ratio,
    axis,
    last_before_date,
    first_after_date
from {{ ref('int_changes') }}
