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


{# Keys are integers until the marts. There they are text, since BI tools and spreadsheets round long numbers. #}
{% macro key_text(key, letter='P') -%}
    '{{ letter }}' || hex({{ key }})
{%- endmacro %}
