{# An incremental model is built in units, such as passengers or days. Another model, `histories`, gives each
   unit a history_hash of everything that its rows depend on, and the rows keep that hash. A build drops the
   rows whose hash is no longer current and adds those that are missing. It needs no record of earlier builds,
   so a build that failed half-way, or a file that was withdrawn, cannot leave it wrong. #}

{% macro incremental_by(histories) -%}
    {{ config(materialized='incremental', pre_hook=before_begin("{{ drop_outdated(ref('" ~ histories ~ "')) }}")) }}
{%- endmacro %}


{# Run it with before_begin: DuckDB cannot delete rows and change columns in one transaction. #}
{% macro drop_outdated(histories) -%}
    {% if is_incremental() %}
        {{ adapter.dispatch('keep_current')(histories) }}
    {% endif %}
{%- endmacro %}


{% macro default__keep_current(histories) -%}
    delete from {{ this }} where history_hash not in (select history_hash from {{ histories }})
{%- endmacro %}


{% macro spark__keep_current(histories) -%}
    {% do adapter.keep_current(this, histories) if execute %}
{%- endmacro %}


{% macro not_yet_built(histories) -%}
    (
        select histories.*
        from {{ histories }} as histories
        {%- if is_incremental() %}
        anti join {{ this }} as built on histories.history_hash = built.history_hash
        {%- endif %}
    )
{%- endmacro %}
