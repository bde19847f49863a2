{{ config(materialized='view') }}

select
    history_hash,
    {% for signal in signals() %}
        {{ fill_of(signal, "flag = 'missing'" if signal.default_value else 'true') }} as gap_{{ signal.signal_key }},
        {{ fill_of(signal, "flag != 'missing'") }} as bad_{{ signal.signal_key }},
    {% endfor %}
    cab
from {{ ref('int_repairs') }}
where flag is not null
group by history_hash, cab
