select
    coalesce(
        settings.as_of,
        (
            select coalesce(max(run_on) filter (where run_on <= landed_on), max(landed_on) filter (where run_on is null))
            from {{ ref('int_run_parts') }}
        )
    ) as as_of_date
from {{ ref('stg_settings') }} as settings
