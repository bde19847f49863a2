with repaired as (
    select
        file_number,
        row_number,
        count(*) as signals
    from {{ ref('int_repairs') }}
    group by file_number, row_number
)

select
    records.train_id,
    records.cab,
    records.channel,
    records.recorded_at,
    records.recorded_at_utc,
    records.fault_type,
    {% for signal in signals() %}
        records.signal_{{ signal.signal_key }} as {{ quoted_name(signal.column_name) }},
    {% endfor %}
    cast(coalesce(repaired.signals, 0) as integer) as repaired_signals
from {{ cleaned_records() }} as records
left join repaired on records.file_number = repaired.file_number and records.row_number = repaired.row_number
