{% set taken = ['train_id', 'cab', 'channel', 'recorded_at', 'recorded_at_utc', 'fault_type', 'repaired_signals'] %}

with checked as (
    select
        signals.signal_key,
        signals.signal,
        signals.position,
        signals.first_file_number,
        signals.has_text,
        signals.cells > 0 as has_values,
        case
            when ranges.codes is not null then true
            when coalesce(ranges.lowest, ranges.highest) is not null then false
            else signals.is_coded
        end as is_coded,
        not signals.has_fractions and coalesce(try_cast(ranges.default_value as double) % 1 = 0, true) as is_whole,
        ranges.lowest,
        ranges.highest,
        ranges.codes,
        ranges.default_value
    from {{ ref('stg_signals') }} as signals
    left join {{ ref('stg_signal_ranges') }} as ranges on {{ signal_spelling('signals.signal') }} = ranges.spelling
)

select
    *,
    case
        when
            lower(signal) in ('{{ taken | join("', '") }}')
            then concat(signal, '_', signal_key)
        else signal
    end as column_name,
    {{ hash_of('signal_key, has_values, is_coded, is_whole, lowest, highest, codes, default_value') }} as rule_hash
from checked
