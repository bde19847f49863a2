{# The functions called here are registered by railhouse/dbt_plugin.py. Each returns a problem, or null.
   On Spark, the command has landed the files before dbt starts. #}

{# It runs as the hook is compiled, so that a problem ends the run. dbt would go on after a hook that failed, and its flag
   against that breaks on exposures. #}
{% macro land() %}
    {% if execute and target.type == 'duckdb' and flags.WHICH in ('build', 'run', 'test', 'seed', 'retry') %}
        {% do run_query(call_railhouse('railhouse_land()')) %}
    {% endif %}
{% endmacro %}


{# A domain without files is not built, but models that span domains still read its marts. #}
{% macro stand_in_for_absent_marts() %}
    {% if is_publishing() %}
        {% set parents = [] %}
        {% for id in selected_resources if id in graph.nodes %}
            {% do parents.extend(graph.nodes[id].depends_on.get('nodes', [])) %}
        {% endfor %}
        {% for id in parents | unique if id not in selected_resources and graph.nodes.get(id, {}).get('access') == 'public' %}
            {% set mart = graph.nodes[id] %}
            {% set nulls = [] %}
            {% for column in mart.columns.values() %}
                {% do nulls.append('cast(null as ' ~ column.data_type | replace('varchar', 'string') ~ ') as ' ~ quoted_name(column.name)) %}
            {% endfor %}
            {{ adapter.dispatch('stand_in')(mart, 'select ' ~ nulls | join(', ') ~ ' where false') }}
        {% endfor %}
    {% endif %}
{% endmacro %}


{% macro default__stand_in(mart, sql) %}
    create schema if not exists {{ mart.schema }};
    create or replace view {{ mart.schema }}.{{ mart.name }} as {{ sql }};
{% endmacro %}


{% macro spark__stand_in(mart, sql) %}
    {% do adapter.store_view(api.Relation.create(schema=mart.schema, identifier=mart.name), sql) %}
{% endmacro %}


{% macro publish(results) %}
    {% if is_publishing() %}
        {% set run = {'models': [], 'results': []} %}
        {% for node in graph.nodes.values() if node.resource_type == 'model' and node.config.materialized != 'ephemeral' %}
            {% do run.models.append({
                'fqn': node.fqn, 'tags': node.tags, 'schema': node.schema, 'name': node.alias,
                'description': node.description,
                'columns': node.columns.values() | list if node.access == 'public' or node.schema == 'custom' else none
            }) %}
        {% endfor %}
        {% for result in results %}
            {% do run.results.append({'fqn': result.node.fqn, 'status': result.status | string}) %}
        {% endfor %}
        {% if target.type == 'duckdb' %}
            {{ call_railhouse("railhouse_publish('" ~ tojson(run) | replace("'", "''") ~ "')") }}
        {% else %}
            {% do adapter.publish(tojson(run)) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro is_publishing() %}
    {% set arguments = invocation_args_dict %}
    {% set is_narrowed = arguments.get('select') or arguments.get('selector') or arguments.get('empty') %}
    {{ return(execute and flags.WHICH == 'build' and not is_narrowed) }}
{% endmacro %}


{# A table function's argument is evaluated on the caller's thread. Anywhere else, the call could tie up
   one of DuckDB's own threads, and publishing would run on one core fewer. #}
{% macro call_railhouse(function_call) %}
    select error(problem) from unnest([{{ function_call }}]) as called (problem) where problem is not null
{% endmacro %}


{# Schemas are named as users query them, without dbt's prefix. A workspace's own models share one. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ (custom_schema_name or target.schema) if node.package_name == 'railhouse' else 'custom' }}
{%- endmacro %}
