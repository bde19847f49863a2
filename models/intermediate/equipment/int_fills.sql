{{ config(materialized='view') }}

select
    {% for signal in signals() %}
        {% for is_gap in [true, false] if is_gap or signal.default_value %}
            {% set filled -%}
                max(case
                    when signal_key = {{ signal.key }} {% if signal.default_value %} and (flag = 'missing') = {{ is_gap }} {% endif %}
                        then filled_value
                end)
            {%- endset %}
            {{ filled if signal.is_coded else 'cast(' ~ filled ~ ' as double)' }}
                as {{ 'gap' if is_gap else 'bad' }}_{{ signal.signal_key }},
        {% endfor %}
    {% endfor %}
    history_hash,
    cab
from {{ ref('int_repairs') }}
where flag is not null
group by history_hash, cab
