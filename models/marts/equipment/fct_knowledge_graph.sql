select
    signal as source_node,
    case when method = 'railhouse' then 'warns_of' else 'indicates' end as relation,
    fault_type as target_node,
    importance as weight,
    model_id
from {{ ref('fct_signal_importance') }}
where is_selected
