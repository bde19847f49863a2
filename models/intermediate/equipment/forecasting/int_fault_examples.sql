with covered as (
    select
        days.train_id,
        days.recorded_date,
        {{ each_number(0, 'settings.recent_record_days - 1') }} as age_days
    from {{ ref('int_counted_days') }} as days
    cross join {{ ref('stg_settings') }} as settings
    where not days.is_misdated
),

train_days as (
    select
        covered.train_id,
        cut_offs.cut_off_date,
        min(covered.age_days) as days_since_record
    from covered
    inner join {{ ref('int_fault_cut_offs') }} as cut_offs
        on {{ add_days('covered.recorded_date', 'covered.age_days') }} = cut_offs.cut_off_date
    group by covered.train_id, cut_offs.cut_off_date
),

logged as (
    select
        train_id,
        recorded_date,
        count(distinct signal_key) as signals_logged
    from {{ ref('int_signal_days') }}
    where readings > 0
        and recorded_date >= (
            select min(watched.cut_off_date) from {{ ref('int_fault_cut_offs') }} as watched
            where watched.role = 'watch'
        )
    group by train_id, recorded_date
),

episodes as (
    select * from {{ ref('int_episodes') }}
    where not is_misdated
),

fault_types as (
    select
        fault_type,
        min(started_date) as first_date
    from episodes
    group by fault_type
),

{% set ago = days_between('episodes.started_date', 'train_days.cut_off_date') %}
histories as (
    select
        train_days.train_id,
        train_days.cut_off_date,
        train_days.days_since_record,
        fault_types.fault_type,
        fault_types.first_date <= train_days.cut_off_date as is_known_type,
        min({{ ago }}) filter (where {{ ago }} >= 0) as days_since_fault,
        count(*) filter (where {{ ago }} between 0 and 179) as faults_180,
        count(*) filter (where {{ ago }} = -1) as faults_tomorrow,
        -max({{ ago }}) filter (where {{ ago }} < 0) as days_to_fault
    from train_days
    cross join fault_types
    left join episodes on train_days.train_id = episodes.train_id and fault_types.fault_type = episodes.fault_type
    group by
        train_days.train_id, train_days.cut_off_date, train_days.days_since_record,
        fault_types.fault_type, fault_types.first_date
)

select
    {{ draw('histories.train_id, histories.fault_type, histories.cut_off_date, settings.seed') }} as example_id,
    {{ draw('histories.train_id, settings.seed') }} as unit,
    cut_offs.role,
    histories.*,
    min(histories.days_since_fault) over train_day as days_since_any_fault,
    cast(coalesce(min(histories.days_since_fault) over train_day < 7, false) as integer) as has_recent_fault,
    (select count(*) from {{ ref('int_signals') }}) - logged.signals_logged as signals_missing,
    -- The last week of a train that falls silent is unknown, and not healthy.
    case
        when cut_offs.role in ('scoring', 'watch') then null
        when histories.days_to_fault <= settings.fault_horizon_days then 1
        when {{ was_logged('trains', 'histories.cut_off_date', 'settings.fault_horizon_days') }} then 0
    end as label
from histories
inner join {{ ref('int_fault_cut_offs') }} as cut_offs on histories.cut_off_date = cut_offs.cut_off_date
inner join {{ ref('int_trains') }} as trains on histories.train_id = trains.train_id
left join logged
    on histories.train_id = logged.train_id
        and {{ add_days('histories.cut_off_date', '-histories.days_since_record') }} = logged.recorded_date
cross join {{ ref('stg_settings') }} as settings
where histories.is_known_type or cut_offs.role = 'training'
window train_day as (partition by cut_offs.role, histories.train_id, histories.cut_off_date)
