{{ incremental_by('int_train_days') }}

{% set checked = signals() | selectattr('has_values') | list %}

with days as {{ not_yet_built(ref('int_day_counts')) }},

marked as (
    select
        records.*,
        {{ is_sampled('records.recorded_at_utc', 'days.instants', 200) }} as is_sampled
    from {{ records_of('days') }} as records
    inner join days on records.history_hash = days.history_hash
),

-- The one pass over every value. What follows sees only bad rows, and a sample for the most common values.
telling as (
    select * from marked
    where is_sampled {% for signal in checked %} or not {{ signal.is_valid }} {% endfor %}
),

cells as (
    select
        history_hash,
        cab,
        channel,
        recorded_at_utc,
        file_number,
        row_number,
        {{ each_signal(checked, {
            'is_bad': ('boolean', 'not {is_valid}'),
            'raw_value': ('string', 'case when not {is_valid} then {raw} end'),
            'is_number': ('boolean', 'not isnan({number})')
        }) }}
    from telling
    where false {% for signal in checked %} or not {{ signal.is_valid }} {% endfor %}
),

bad as (
    select * from cells
    where is_bad
),

gaps as (
    select distinct
        history_hash,
        cab,
        signal_key
    from bad
),

sampled as (
    select
        gaps.*,
        {{ of_signal('gaps.signal_key', checked, 'valid_number', 'double') }} as number,
        {{ of_signal('gaps.signal_key', checked | selectattr('is_coded') | list, 'valid_code', 'string') }} as code
    from telling
    inner join gaps on telling.history_hash = gaps.history_hash and telling.cab = gaps.cab
    where telling.is_sampled
),

tallies as (
    select
        history_hash,
        cab,
        signal_key,
        number,
        code,
        row_number() over (partition by history_hash, cab, signal_key order by count(*) desc, number, code asc) as place
    from sampled
    where number is not null or code is not null
    group by history_hash, cab, signal_key, number, code
),

flagged as (
    select
        bad.*,
        coalesce(tallies.code, {{ number_text('tallies.number') }}) as usual_value,
        case
            when signals.is_coded or try_cast(signals.default_value as double) is not null then signals.default_value
        end as default_value,
        case
            when bad.raw_value is null then 'missing'
            when signals.is_coded then 'unknown_code'
            when bad.is_number then 'out_of_range'
            else 'unreadable'
        end as flag
    from bad
    inner join {{ ref('int_signals') }} as signals on bad.signal_key = signals.signal_key
    left join tallies
        on bad.history_hash = tallies.history_hash and bad.cab = tallies.cab
            and bad.signal_key = tallies.signal_key and tallies.place = 1
)

select
    days.train_id,
    days.recorded_date,
    flagged.cab,
    flagged.channel,
    flagged.recorded_at_utc,
    flagged.file_number,
    flagged.row_number,
    flagged.signal_key,
    flagged.raw_value,
    flagged.flag,
    coalesce(
        case when flagged.flag != 'missing' then flagged.default_value end, flagged.usual_value, flagged.default_value
    ) as filled_value,
    days.history_hash
from days
left join flagged on days.history_hash = flagged.history_hash
