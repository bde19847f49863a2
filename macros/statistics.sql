{% macro ratio(numerator, denominator) -%}
    cast({{ numerator }} as double) / nullif(cast({{ denominator }} as double), 0)
{%- endmacro %}


{# A bare cast rounds on DuckDB, and cuts off on Spark. #}
{% macro whole(number) -%}
    cast(round({{ number }}) as bigint)
{%- endmacro %}


{# One end of Wilson's 95% interval for successes / trials: side is -1 or 1.
   The ends are exactly 0 and 1 where they should be, which rounding would miss. #}
{% macro wilson_bound(successes, trials, side) -%}
    {%- set z = 1.959963984540054 -%}
    {%- set s = 'cast(' ~ successes ~ ' as double)' -%}
    {%- set n = 'cast(' ~ trials ~ ' as double)' -%}
    case
        when {{ n }} = 0 then null
        when {{ s }} = {{ 0 if side < 0 else n }} then {{ 0 if side < 0 else 1 }}e0
        else ({{ s }} + {{ z * z / 2 }}e0 + {{ side * z }}e0 * sqrt({{ s }} * ({{ n }} - {{ s }}) / {{ n }} + {{ z * z / 4 }}e0))
            / ({{ n }} + {{ z * z }}e0)
    end
{%- endmacro %}


{# A sum of doubles depends on the order of its terms. Whole and fractional parts, added as integers, do not. #}
{% macro stable_sum(value) -%}
    (
        cast(sum(cast(floor({{ value }}) as bigint)) as double)
        + cast(sum({{ whole('(' ~ value ~ ' - floor(' ~ value ~ ')) * 1e12') }}) as double) / 1e12
    )
{%- endmacro %}


{% macro great_circle_km(latitude_1, longitude_1, latitude_2, longitude_2) -%}
    2 * 6371.0088 * asin(sqrt(least(
        1,
        pow(sin(radians({{ latitude_2 }} - {{ latitude_1 }}) / 2), 2)
        + cos(radians({{ latitude_1 }})) * cos(radians({{ latitude_2 }}))
        * pow(sin(radians({{ longitude_2 }} - {{ longitude_1 }}) / 2), 2)
    )))
{%- endmacro %}


{# For each owner, the value with the largest total weight. The first in alphabetical order wins a tie. #}
{% macro most_common(relation, owner, value, weight='tickets') -%}
    select {{ owner }}, {{ value }}
    from (
        select
            {{ owner }},
            {{ value }},
            row_number() over (partition by {{ owner }} order by sum({{ weight }}) desc, {{ value }}) as place
        from {{ relation }}
        where {{ value }} is not null
        group by {{ owner }}, {{ value }}
    ) as ranked
    where place = 1
{%- endmacro %}


{# A whole number from 0 to 2^62 that tells whether values have changed. Each engine has its own. #}
{% macro fingerprint(columns) -%}
    cast(abs({{ hash_of(columns) }} % 4611686018427387904) as bigint)
{%- endmacro %}


{# A count in which each item counts half as much for every `days` of its age. #}
{% macro faded_count(age_days, days) -%}
    {{ stable_sum('pow(0.5e0, ' ~ age_days ~ ' / ' ~ days ~ 'e0)') }}
{%- endmacro %}


{# Single precision hides the order in which a sum of doubles was taken. #}
{% macro steady(value) -%}
    cast(cast({{ value }} as float) as double)
{%- endmacro %}


{# Without ".0" on a whole number. #}
{% macro number_text(number) -%}
    case when {{ number }} = floor({{ number }}) then cast(cast({{ number }} as bigint) as string) else cast({{ number }} as string) end
{%- endmacro %}
