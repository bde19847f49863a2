{{ incremental_by('int_train_days') }}

{% set most_codes = 16 %}
{% set measured = signals() | selectattr('has_values') | list %}
{% set coded = measured | selectattr('is_coded') | list %}
{% set whole = measured | rejectattr('is_coded') | selectattr('is_whole') | list %}

with days as (
    select unbuilt.* from {{ not_yet_built(ref('int_day_counts')) }} as unbuilt
    inner join {{ ref('stg_settings') }} as settings on settings.fault_forecasts
),

-- Recorders mostly write states as whole numbers, so those count as codes too.
cells as (
    select
        history_hash,
        cab,
        {{ each_signal(coded + whole, {'number': ('bigint', '{valid_number}'), 'code': ('string', '{valid_code}')}) }}
    from {{ records_of('days') }} as records
    where fault_type is null
),

tallies as (
    select
        history_hash,
        cab,
        signal_key,
        coalesce(code, cast(number as string)) as written,
        count(*) as records,
        row_number() over (partition by history_hash, cab, signal_key order by count(*) desc, number, code asc) as place
    from cells
    -- Zero is the usual state, and the other codes say when it is left.
    where number != 0 or code is not null
    group by history_hash, cab, signal_key, number, code
)

select
    days.train_id,
    days.recorded_date,
    tallies.cab,
    tallies.signal_key,
    tallies.written as code,
    tallies.records,
    tallies.history_hash
from tallies
inner join days on tallies.history_hash = days.history_hash
where tallies.place <= {{ most_codes }}
