with ranked as (
    select
        method,
        fault_type,
        signal,
        importance,
        cast(row_number() over by_importance as integer) as importance_rank,
        sum(importance) over by_importance as cumulative_importance,
        model_id
    from {{ ref('fault_findings') }}
    where importance > 0
    window by_importance as (partition by method, fault_type order by importance desc, signal asc)
)

select
    ranked.*,
    ranked.cumulative_importance - ranked.importance < settings.importance_share as is_selected
from ranked
cross join {{ ref('stg_settings') }} as settings
