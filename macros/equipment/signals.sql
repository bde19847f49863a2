{# Signals are not known until files have landed, so the SQL for each is written when a model runs.
   Each has its row of int_signals, and these expressions over a row of stg_equipment_logs:

       is_filled, is_valid        false for a gap and for a bad value, and null if the file has no such column
       raw                        the cell as text
       valid_number, valid_code   the cell if it is valid, in the one that suits the signal's kind #}
{% macro signals() %}
    {% set catalogue, found = ref('int_signals'), [] %}
    {% if execute and load_relation(catalogue) %}
        {% for row in run_query('select * from ' ~ catalogue ~ ' order by position').rows %}
            {% set number, text = 'number_' ~ row.signal_key, 'text_' ~ row.signal_key %}
            {% set written = 'case when not isnan(' ~ number ~ ') then ' ~ number_text(number) ~ ' end' %}
            {% set raw = 'coalesce(' ~ text ~ ', ' ~ written ~ ')' if row.has_text else written %}
            {% set is_filled = '(not isnan(' ~ number ~ ')' ~ (' or ' ~ text ~ ' is not null' if row.has_text else '') ~ ')' %}
            {% if row.codes %}
                {% set codes = [] %}
                {% for code in row.codes.replace(',', ' ').replace(';', ' ').split() %}{% do codes.append(quoted_text(code)) %}{% endfor %}
                {% set is_valid = '(' ~ is_filled ~ ' and ' ~ raw ~ ' in (' ~ codes | join(', ') ~ '))' %}
            {% elif row.lowest is not none or row.highest is not none %}
                {% set is_valid = '(' ~ number ~ ' between ' ~ bound(row.lowest, -1e15) ~ ' and ' ~ bound(row.highest, 1e15) ~ ')' %}
            {% else %}
                {% set is_valid = is_filled if row.is_coded else '(not isnan(' ~ number ~ '))' %}
            {% endif %}
            {% do found.append(dict(
                row.dict(),
                key="'" ~ row.signal_key ~ "'",
                number=number,
                is_filled=is_filled,
                is_valid=is_valid,
                raw=raw,
                valid_number='null' if row.is_coded else 'case when ' ~ is_valid ~ ' then ' ~ number ~ ' end',
                valid_code='case when ' ~ is_valid ~ ' then ' ~ raw ~ ' end' if row.is_coded else 'null'
            )) %}
        {% endfor %}
    {% endif %}
    {{ return(found) }}
{% endmacro %}


{% macro bound(given, otherwise) -%}
    cast('{{ otherwise if given is none else given }}' as double)
{%- endmacro %}


{# A row for each signal, with its signal_key. `columns` gives each other column its type and its expression,
   in which {number}, {raw} and so on stand for that signal's. Without signals there is one row, of nulls. #}
{% macro each_signal(listed, columns) -%}
    {%- set lists = {'signal_key': listed | map(attribute='key') | list or ['cast(null as string)']} -%}
    {%- for name, (kind, expression) in columns.items() -%}
        {%- set values = [] -%}
        {%- for signal in listed or [none] -%}
            {%- do values.append('cast(' ~ (expression.format(**signal) if signal else 'null') ~ ' as ' ~ kind ~ ')') -%}
        {%- endfor -%}
        {%- do lists.update({name: values}) -%}
    {%- endfor -%}
    {{ stacked(lists) }}
{%- endmacro %}


{% macro signal_spelling(name) -%}
    lower(replace({{ name }}, ' ', '_'))
{%- endmacro %}


{# The named expression of whichever signal `key` is. #}
{% macro of_signal(key, listed, expression, kind) -%}
    cast(case {{ key }} {% for signal in listed %} when {{ signal.key }} then {{ signal[expression] }} {% endfor %} when '' then null end as {{ kind }})
{%- endmacro %}
