{# Numbers the groups of stretches that lie within gap_m of each other, as the column `island`. #}
{% macro islands(relation, partition, from_m, to_m, gap_m) -%}
    (
        select
            *,
            sum(is_first) over (partition by {{ partition }} order by {{ from_m }}, {{ to_m }}) as island
        from (
            select
                *,
                case when {{ from_m }} - {{ gap_m }} <= max({{ to_m }}) over (
                    partition by {{ partition }} order by {{ from_m }}, {{ to_m }} rows between unbounded preceding and 1 preceding
                ) then 0 else 1 end as is_first
            from {{ relation }}
        ) as marked
    )
{%- endmacro %}
