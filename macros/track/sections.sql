{% macro same_section(one, other) -%}
    {{ same_key(one, other, ['line_id', 'direction', 'section']) }}
{%- endmacro %}


{# A mean in which each reading counts half as much for every `days` of its age. #}
{% macro faded_mean(value, age_days, days) -%}
    {%- set weight = 'pow(0.5e0, ' ~ age_days ~ ' / ' ~ days ~ 'e0)' -%}
    {{ steady('sum(' ~ weight ~ ' * ' ~ value ~ ') / sum(' ~ weight ~ ' + 0 * ' ~ value ~ ')') }}
{%- endmacro %}


{% macro covers(works, place) -%}
    {{ works }}.line_id = {{ place }}.line_id and coalesce({{ works }}.direction = {{ place }}.direction, true)
    and {{ works }}.from_m < {{ place }}.to_m and {{ works }}.to_m > {{ place }}.from_m and not {{ works }}.is_waiting
{%- endmacro %}


{% macro neighbours(reach) -%}
    partition by line_id, direction, cut_off_date order by section range between {{ reach }} preceding and {{ reach }} following
{%- endmacro %}
