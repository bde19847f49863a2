with counts as (
    select
        period.first_date,
        period.as_of_date,
        cast(coalesce(sum(days.records) filter (where days.recorded_date <= period.as_of_date), 0) as bigint)
            as records_used,
        cast(coalesce(sum(days.records), 0) as bigint) as records,
        cast(coalesce(sum(days.records) filter (where days.recorded_date < period.first_date), 0) as bigint)
            as records_misdated
    from {{ ref('int_equipment_period') }} as period
    left join {{ ref('int_day_counts') }} as days on true
    group by period.first_date, period.as_of_date
),

repeats as (
    select
        count(*) as rows_repeated,
        count(*) filter (where repeats.is_displaced) as rows_displaced
    from {{ ref('int_repeats') }} as repeats
    inner join counts on repeats.recorded_date <= counts.as_of_date
),

oddities as (
    select
        (
            select count(*) from {{ ref('int_fault_rows') }} as faults
            where not faults.is_current
        ) as erased_faults,
        (
            select min(trains.train_id) from {{ ref('int_trains') }} as trains
            where trains.records = 0
        ) as unlogged_train,
        (
            select min(days.train_id) from {{ ref('int_file_days') }} as days
            group by days.train_id
            having count(distinct days.cab) > 4
            order by days.train_id limit 1
        ) as merged_train
),

unmatched as (
    select min(ranges.signal) as signal
    from {{ ref('stg_signal_ranges') }} as ranges
    anti join {{ ref('int_signals') }} as signals on ranges.spelling = {{ signal_spelling('signals.signal') }}
    where ranges.is_users
)

select
    counts.first_date,
    counts.as_of_date,
    counts.records_used,
    counts.records - counts.records_used as records_waiting,
    counts.records_misdated,
    repeats.rows_repeated,
    repeats.rows_displaced,
    nullif(concat_ws(
        ' ',
        'Rows that gave way to others with the same instant: ' || nullif(repeats.rows_displaced, 0)
        || ', in equipment.fct_displaced_records.',
        'Records dated years too early, as after a clock reset: ' || nullif(counts.records_misdated, 0)
        || '; see equipment.fct_downloads.',
        'Fault rows that a later file shows otherwise: ' || nullif(oddities.erased_faults, 0) || '.',
        'Some trains have work orders but no logs, such as ' || oddities.unlogged_train || '.',
        'Train ' || oddities.merged_train || ' has over four cabs; do its file names lack the cab?',
        'No log has the signal ' || unmatched.signal || ', which signal_ranges names.'
    ), '') as remarks
from counts
cross join repeats
cross join oddities
cross join unmatched
where counts.records > 0 or counts.as_of_date is not null
