{# The last row to land for each key: from the later file, or further down the same one. #}
{% macro latest_rows(relation, key) -%}
    (
        select *
        from (
            select *, row_number() over (partition by {{ key }} order by file_number desc, row_number desc) as recency
            from {{ relation }}
        ) as ranked
        where recency = 1
    )
{%- endmacro %}


{# A number that is larger for a row that landed later. #}
{% macro landing_order(qualifier='') -%}
    {{ qualifier }}file_number * 10000000000 + {{ qualifier }}row_number
{%- endmacro %}


{# The common table expressions `single` and `several`: the rows that have their key to themselves, and the others.
   Few keys have several rows, and merging only those takes a fraction of the memory. #}
{% macro single_and_several(rows, key) -%}
    repeated as (
        select {{ key | join(', ') }}
        from {{ rows }}
        group by {{ key | join(', ') }}
        having count(*) > 1
    )
    {%- for name, kind in {'single': 'anti', 'several': 'semi'}.items() %},

    {{ name }} as (
        select {{ rows }}.*
        from {{ rows }}
        {{ kind }} join repeated on {{ same_key(rows, 'repeated', key) }}
    )
    {%- endfor %}
{%- endmacro %}


{% macro same_key(one, other, key) -%}
    {% for column in key %}{{ one }}.{{ column }} = {{ other }}.{{ column }}{{ ' and ' if not loop.last }}{% endfor %}
{%- endmacro %}


{# For incremental models that go file by file. It needs stg_settings joined as `settings`. #}
{% macro file_history(files) -%}
    {{ hash_of(files ~ '.file_number, ' ~ files ~ '.content_hash, ' ~ files ~ '.landed_at_utc, settings.definitions_digest') }}
{%- endmacro %}


{# Keys are integers until the marts. There they are text, since BI tools and spreadsheets round long numbers. #}
{% macro key_text(key, letter='P') -%}
    '{{ letter }}' || hex({{ key }})
{%- endmacro %}
