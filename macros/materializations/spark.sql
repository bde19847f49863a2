{# A table is a folder of Parquet that is replaced in one step. The methods are in railhouse/spark/adapter.py. #}

{% materialization table, adapter='spark', supported_languages=['sql', 'python'] %}
    {{ return(stored(is_addition=false)) }}
{% endmaterialization %}


{% materialization incremental, adapter='spark', supported_languages=['sql', 'python'] %}
    {{ return(stored(is_addition=is_incremental())) }}
{% endmaterialization %}


{% materialization view, adapter='spark' %}
    {# Publishing reads files. #}
    {{ return(stored(is_addition=false)) if this.schema == 'custom' }}
    {% do adapter.store_view(this, compiled_code) %}
    {% do store_result('main', response='OK') %}
    {{ return({'relations': [this.incorporate(type='view')]}) }}
{% endmaterialization %}


{% materialization seed, adapter='spark' %}
    {% do adapter.store_seed(this, model.original_file_path, config.get('column_types')) %}
    {% do store_result('agate_table', response='OK', agate_table=load_agate_table()) %}
    {% do store_result('main', response='OK') %}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}


{% macro stored(is_addition) %}
    {% do run_each(pre_hooks) %}
    {% do adapter.store_model(this, compiled_code, model.language, is_addition) %}
    {% do store_result('main', response='OK') %}
    {{ return(replaced(this.incorporate(type='table'))) }}
{% endmacro %}
