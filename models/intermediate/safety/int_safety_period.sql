with landed as (
    select
        max(run_on) filter (where run_on <= landed_on) as last_run_on,
        max(landed_on) filter (where run_on is null) as last_landed_on
    from {{ ref('int_run_parts') }}
)

select coalesce(settings.as_of, landed.last_run_on, landed.last_landed_on) as as_of_date
from {{ ref('stg_settings') }} as settings
cross join landed
