select
    train_id,
    -- Both are part of the key, which has no nulls.
    coalesce(cab, '') as cab,
    coalesce(channel, '') as channel,
    recorded_at as recorded_at_utc,
    fault_type,
    {% for signal in signals() %}
        {{ signal.number }},
        {% if signal.has_text %}text_{{ signal.signal_key }},{% endif %}
    {% endfor %}
    file_number,
    row_number,
    landed_at as landed_at_utc
from {{ source('landing', 'equipment_logs') }}
