{# A window's frame must be a constant, so this setting is read when the model is compiled. #}
{% macro half_window() -%}
    {%- set settings = ref('stg_settings') -%}
    {{- run_query('select smoothing_m from ' ~ settings)[0][0] // 2 if execute and load_relation(settings) else 0 -}}
{%- endmacro %}
