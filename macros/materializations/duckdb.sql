{# dbt builds a relation under another name, then renames twice and drops. DuckDB replaces one atomically in a single
   statement, which for a small model takes half the time. #}

{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set relation = ready_to_replace('table') %}
    {% call statement('main', language=model.language, auto_begin=false) -%}
        {% if model.language == 'python' -%}
            {{ create_table_as(false, relation, compiled_code, 'python') }}
        {%- else -%}
            create or replace table {{ relation }} as ({{ '\n' ~ compiled_code ~ '\n' }})
        {%- endif %}
    {%- endcall %}
    {{ return(replaced(relation)) }}
{% endmaterialization %}


{% materialization view, adapter='duckdb' %}
    {% set relation = ready_to_replace('view') %}
    {% call statement('main', auto_begin=false) -%}
        create or replace view {{ relation }} as ({{ '\n' ~ compiled_code ~ '\n' }})
    {%- endcall %}
    {{ return(replaced(relation)) }}
{% endmaterialization %}


{% macro ready_to_replace(type) %}
    {% do run_each(pre_hooks) %}
    {% set existing = load_cached_relation(this) %}
    {% if existing and (existing.type != type or model.language == 'python') %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}
    {% if config.get('contract').enforced %}
        {% do get_assert_columns_equivalent(compiled_code) %}
    {% endif %}
    {{ return(this.incorporate(type=type)) }}
{% endmacro %}


{% macro replaced(relation) %}
    {% do run_each(post_hooks) %}
    {{ return({'relations': [relation]}) }}
{% endmacro %}


{% macro run_each(hooks) %}
    {% for hook in hooks %}
        {% set sql = render(hook.sql) | trim %}
        {% do run_query(sql) if sql %}
    {% endfor %}
{% endmacro %}
