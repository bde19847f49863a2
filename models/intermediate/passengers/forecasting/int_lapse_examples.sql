{{ config(materialized='view') }}

select
    {{ draw('people.unit, people.cut_off_date') }} as example_id,
    case
        when people.role != 'scoring' then cast(coalesce(
                {{ days_between('people.cut_off_date', 'people.next_travel_date') }} > settings.lapse_horizon_days, true
            ) as integer)
    end as label,
    people.*
from {{ ref('int_profile_examples') }} as people
cross join {{ ref('stg_settings') }} as settings
where people.task = 'lapse' and people.days_since_travel <= settings.active_days
