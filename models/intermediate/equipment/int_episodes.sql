with faults as (
    select
        faults.train_id,
        -- BTM and btm are one type, spelt as it first was.
        first_value(faults.fault_type) over (
            partition by lower(faults.fault_type) order by faults.recorded_at_utc, faults.fault_type
        ) as fault_type,
        faults.cab,
        faults.recorded_at_utc,
        faults.recorded_at,
        period.first_date,
        coalesce(
            {{ seconds_between('lag(faults.recorded_at_utc) over in_time', 'faults.recorded_at_utc') }}
            > 60 * settings.episode_gap_minutes, true
        ) as is_start
    from {{ ref('int_fault_rows') }} as faults
    inner join {{ ref('int_equipment_period') }} as period on cast(faults.recorded_at as date) <= period.as_of_date
    cross join {{ ref('stg_settings') }} as settings
    where faults.is_current
    window in_time as (partition by faults.train_id, lower(faults.fault_type) order by faults.recorded_at_utc)
),

numbered as (
    select
        *,
        sum(cast(is_start as integer)) over (partition by train_id, fault_type order by recorded_at_utc) as episode
    from faults
),

episodes as (
    select
        train_id,
        fault_type,
        min(recorded_at_utc) as started_at_utc,
        max(recorded_at_utc) as ended_at_utc,
        min_by(recorded_at, recorded_at_utc) as started_at,
        max_by(recorded_at, recorded_at_utc) as ended_at,
        count(*) as fault_records,
        count(distinct cab) as cabs,
        min(recorded_at) < min(first_date) as is_misdated
    from numbered
    group by train_id, fault_type, episode
)

select
    *,
    cast(started_at as date) as started_date,
    {{ seconds_between(
        'lag(ended_at_utc) over (partition by train_id, fault_type, is_misdated order by started_at_utc)', 'started_at_utc'
    ) }} / 3600 as hours_since_previous
from episodes
