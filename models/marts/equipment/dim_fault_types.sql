with seen as (
    select
        fault_type,
        count(*) as episodes
    from {{ ref('int_episodes') }}
    group by fault_type
)

select
    coalesce(seen.fault_type, listed.fault_type) as fault_type,
    listed.description,
    coalesce(seen.episodes, 0) as episodes
from seen
full outer join {{ ref('fault_types') }} as listed on lower(seen.fault_type) = lower(listed.fault_type)
where exists (select 1 from {{ ref('int_trains') }})
