select
    column_name as signal,
    case when is_coded then 'coded' else 'numeric' end as kind,
    lowest,
    highest,
    codes,
    default_value
from {{ ref('int_signals') }}
