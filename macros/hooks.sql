{# The functions called here are registered by railhouse/dbt_plugin.py. Each returns a problem, or null. #}

{% macro land() %}
    {% if target.type == 'duckdb' %}
        {{ call_railhouse('railhouse_land()') }}
    {% endif %}
{% endmacro %}


{% macro publish(results) %}
    {% set arguments = invocation_args_dict %}
    {% set is_narrowed = arguments.get('select') or arguments.get('selector') or arguments.get('empty') %}
    {% if execute and target.type == 'duckdb' and flags.WHICH == 'build' and not is_narrowed %}
        {% set run = {'models': [], 'results': []} %}
        {% for node in graph.nodes.values() if node.resource_type == 'model' %}
            {% do run.models.append({
                'fqn': node.fqn, 'tags': node.tags, 'schema': node.schema, 'description': node.description,
                'columns': node.columns.values() | list if 'marts' in node.fqn else []
            }) %}
        {% endfor %}
        {% for result in results %}
            {% do run.results.append({'fqn': result.node.fqn, 'status': result.status | string}) %}
        {% endfor %}
        {{ call_railhouse("railhouse_publish('" ~ tojson(run) | replace("'", "''") ~ "')") }}
    {% endif %}
{% endmacro %}


{# A table function's argument is evaluated on the caller's thread. Anywhere else, the call could tie up
   one of DuckDB's own threads, and publishing would run on one core fewer. #}
{% macro call_railhouse(function_call) %}
    select error(problem) from unnest([{{ function_call }}]) as called (problem) where problem is not null
{% endmacro %}


{# Schemas are named as users query them, without dbt's prefix. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}
