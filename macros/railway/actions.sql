{# For the sentences of the action list. #}

{% macro percent(share) -%}
    {{ whole('100 * ' ~ share) }}, '%'
{%- endmacro %}


{# The columns of an action, from those that are given. Within an urgency and a kind, a larger weight comes first. #}
{% macro action(urgency, kind, source, task, evidence, weight) -%}
    {{ urgency }} as urgency, {{ kind }} as kind, '{{ source }}' as source_table, {{ task }} as task,
    concat({{ evidence | join(', ') }}) as evidence, cast({{ weight }} as double) as weight,
    {%- for name, type in {'subject': 'string', 'vehicle_id': 'string', 'line_id': 'string', 'direction': 'string', 'from_m': 'double', 'to_m': 'double'}.items() %}
    cast({{ kwargs.get(name, 'null') }} as {{ type }}) as {{ name }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
