with months as (
    select
        train_id,
        {{ month_of('recorded_date') }} as month_date,
        {{ stable_sum('operating_hours') }} as operating_hours
    from {{ ref('int_counted_days') }}
    group by train_id, month_date
),

episodes as (
    select
        train_id,
        fault_type,
        {{ month_of('started_date') }} as month_date,
        count(*) as episodes
    from {{ ref('int_episodes') }}
    group by train_id, fault_type, month_date
),

fault_types as (
    select distinct fault_type from episodes
)

select
    months.train_id,
    fault_types.fault_type,
    months.month_date,
    months.operating_hours,
    coalesce(episodes.episodes, 0) as episodes,
    1000 * {{ ratio('coalesce(episodes.episodes, 0)', 'months.operating_hours') }} as episodes_per_1000_hours,
    {{ ratio('nullif(months.operating_hours, 0)', 'episodes.episodes') }} as mean_hours_between_failures
from months
cross join fault_types
left join episodes
    on months.train_id = episodes.train_id and months.month_date = episodes.month_date
        and fault_types.fault_type = episodes.fault_type
