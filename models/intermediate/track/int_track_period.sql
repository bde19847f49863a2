select
    coalesce(
        as_of,
        greatest(
            (select cast(max(passes.observed_at) as date) from {{ ref('int_passes') }} as passes),
            (
                select max(surveys.measured_on) from {{ ref('int_surveys') }} as surveys
                where surveys.is_observed
            )
        )
    ) as as_of_date
from {{ ref('stg_settings') }}
