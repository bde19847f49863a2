{{ incremental_by('int_train_days') }}

with days as {{ not_yet_built(ref('int_train_days')) }},

instants as (
    select
        history_hash,
        recorded_at_utc,
        count(*) as landed_rows,
        count(distinct {{ hash_of('cab, channel') }}) as records,
        count(fault_type) as fault_rows
    from {{ rows_of('days') }} as logs
    group by history_hash, recorded_at_utc
),

spaced as (
    select
        *,
        {{ microseconds('recorded_at_utc') }}
        - lag({{ microseconds('recorded_at_utc') }}) over (partition by history_hash order by recorded_at_utc) as gap
    from instants
)

select
    days.train_id,
    days.recorded_date,
    cast(sum(spaced.landed_rows) as bigint) as landed_rows,
    cast(sum(spaced.records) as bigint) as records,
    cast(sum(spaced.fault_rows) as bigint) as fault_rows,
    count(*) as instants,
    -- Each instant stands for the day's mean interval, so that hourly records make 24 hours and not 23.
    least(24, count(*) * coalesce(
        avg(case when spaced.gap <= settings.operating_gap_minutes * 60e6 then spaced.gap end) / 3600e6, 0
    )) as operating_hours,
    days.history_hash
from spaced
inner join days on spaced.history_hash = days.history_hash
cross join {{ ref('stg_settings') }} as settings
group by days.train_id, days.recorded_date, days.history_hash
