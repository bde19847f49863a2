{% macro seconds_between(first, last) -%}
    ({{ microseconds(last) }} - {{ microseconds(first) }}) / 1e6
{%- endmacro %}


{% macro month_of(time) -%}
    cast(date_trunc('month', {{ time }}) as date)
{%- endmacro %}


{# The rows of a relation, with a local twin of each named `*_utc` column.
   Joining a table of offsets is many times faster than an engine's own conversion. #}
{% macro with_local_times(relation, utc_columns) -%}
    (
        select
            timed.*
            {%- for column in utc_columns %},
            {% set offset -%}
                case
                    when timed.{{ column }} >= day_{{ loop.index }}.changes_at_utc then day_{{ loop.index }}.later_offset_seconds
                    else coalesce(day_{{ loop.index }}.offset_seconds, 0)
                end
            {%- endset -%}
            {{ from_microseconds(microseconds('timed.' ~ column) ~ ' + 1000000 * ' ~ offset) }} as {{ column[:-4] }}
            {%- endfor %}
        from {{ relation }} as timed
        {%- for column in utc_columns %}
        left join {{ ref('stg_utc_offsets') }} as day_{{ loop.index }}
            on cast(timed.{{ column }} as date) = day_{{ loop.index }}.utc_date
        {%- endfor %}
    )
{%- endmacro %}


{% macro is_peak(time) -%}
    ({{ iso_weekday(time) }} <= 5 and hour({{ time }}) in (7, 8, 16, 17, 18))
{%- endmacro %}


{# Birth years such as 0 and 1900 are what sales systems store for "not given". #}
{% macro age_years(birth_year, date) -%}
    case when year({{ date }}) - {{ birth_year }} between 0 and 110 then cast(year({{ date }}) - {{ birth_year }} as integer) end
{%- endmacro %}
