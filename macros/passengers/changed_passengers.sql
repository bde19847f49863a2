{# Models that are built passenger by passenger keep each row's history_hash. A build drops the rows whose
   hash is no longer current and adds those that are missing, so it needs no record of earlier builds. #}

{% macro drop_outdated_histories() -%}
    {% if is_incremental() %}
        delete from {{ this }}
        where history_hash not in (select history_hash from {{ ref('int_passenger_histories') }})
    {% endif %}
{%- endmacro %}


{% macro histories_to_build() -%}
    (
        select passenger_key, history_hash
        from {{ ref('int_passenger_histories') }} as histories
        {%- if is_incremental() %}
        anti join {{ this }} as built on histories.history_hash = built.history_hash
        {%- endif %}
    )
{%- endmacro %}
