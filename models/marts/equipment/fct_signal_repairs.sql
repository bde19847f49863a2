select
    repairs.train_id,
    repairs.cab,
    repairs.channel,
    repairs.recorded_at,
    repairs.recorded_at_utc,
    signals.column_name as signal,
    repairs.flag,
    repairs.raw_value,
    repairs.filled_value
from {{ with_local_times(ref('int_repairs'), ['recorded_at_utc']) }} as repairs
inner join {{ ref('int_signals') }} as signals on repairs.signal_key = signals.signal_key
inner join {{ ref('int_equipment_period') }} as period on repairs.recorded_date <= period.as_of_date
