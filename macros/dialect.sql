{# Everything that DuckDB, the default here, and Spark spell differently. #}

{% macro microseconds(time) %}{{ adapter.dispatch('microseconds')(time) }}{% endmacro %}
{% macro default__microseconds(time) %}epoch_us({{ time }}){% endmacro %}
{% macro spark__microseconds(time) %}unix_micros({{ time }}){% endmacro %}

{% macro from_microseconds(number) %}{{ adapter.dispatch('from_microseconds')(number) }}{% endmacro %}
{% macro default__from_microseconds(number) %}make_timestamp({{ number }}){% endmacro %}
{% macro spark__from_microseconds(number) %}timestamp_micros({{ number }}){% endmacro %}

{% macro days_between(first, last) %}{{ adapter.dispatch('days_between')(first, last) }}{% endmacro %}
{% macro default__days_between(first, last) %}cast({{ last }} - {{ first }} as integer){% endmacro %}
{% macro spark__days_between(first, last) %}datediff({{ last }}, {{ first }}){% endmacro %}

{# Monday is 1. #}
{% macro iso_weekday(time) %}{{ adapter.dispatch('iso_weekday')(time) }}{% endmacro %}
{% macro default__iso_weekday(time) %}isodow({{ time }}){% endmacro %}
{% macro spark__iso_weekday(time) %}(weekday({{ time }}) + 1){% endmacro %}

{# A row for each whole number from first to last. #}
{% macro each_number(first, last) %}{{ adapter.dispatch('each_number')(first, last) }}{% endmacro %}
{% macro default__each_number(first, last) %}unnest(generate_series({{ first }}, {{ last }})){% endmacro %}
{% macro spark__each_number(first, last) %}explode(case when {{ first }} <= {{ last }} then sequence({{ first }}, {{ last }}) end){% endmacro %}

{# DuckDB joins columns' hashes with xor, which an aggregate's xor could undo. The outer hash prevents that. #}
{% macro hash_of(columns) %}{{ adapter.dispatch('hash_of')(columns) }}{% endmacro %}
{% macro default__hash_of(columns) %}hash(hash({{ columns }})){% endmacro %}
{% macro spark__hash_of(columns) %}xxhash64({{ columns }}){% endmacro %}

{# The nearest value that is not null, in this row or an earlier one. #}
{% macro last_known(value, partition, order) %}{{ adapter.dispatch('last_known')(value, partition, order) }}{% endmacro %}
{% macro default__last_known(value, partition, order) -%}
    last_value({{ value }} ignore nulls) over (partition by {{ partition }} order by {{ order }} rows unbounded preceding)
{%- endmacro %}
{% macro spark__last_known(value, partition, order) -%}
    last_value({{ value }}) ignore nulls over (partition by {{ partition }} order by {{ order }} rows unbounded preceding)
{%- endmacro %}

{# The same, in this row or a later one. Spark's time for a frame that looks ahead is quadratic. #}
{% macro next_known(value, partition, order) %}{{ adapter.dispatch('next_known')(value, partition, order) }}{% endmacro %}
{% macro default__next_known(value, partition, order) -%}
    first_value({{ value }} ignore nulls) over (
        partition by {{ partition }} order by {{ order }} rows between current row and unbounded following
    )
{%- endmacro %}
{% macro spark__next_known(value, partition, order) %}{{ last_known(value, partition, order ~ ' desc') }}{% endmacro %}

{% macro add_days(date, days) %}{{ adapter.dispatch('add_days')(date, days) }}{% endmacro %}
{% macro default__add_days(date, days) %}({{ date }} + cast({{ days }} as integer)){% endmacro %}
{% macro spark__add_days(date, days) %}date_add({{ date }}, cast({{ days }} as integer)){% endmacro %}

{# Several rows from each row. `columns` gives each new column its expressions, one for each of those rows. #}
{% macro stacked(columns) %}{{ adapter.dispatch('stacked')(columns) }}{% endmacro %}
{% macro default__stacked(columns) -%}
    {% for name, values in columns.items() %}unnest([{{ values | join(', ') }}]) as {{ name }}{{ ', ' if not loop.last }}{% endfor %}
{%- endmacro %}
{% macro spark__stacked(columns) -%}
    inline(arrays_zip({% for values in columns.values() %}array({{ values | join(', ') }}){{ ', ' if not loop.last }}{% endfor %}))
    as ({{ columns | join(', ') }})
{%- endmacro %}

{# Users' text as a column's name, and as a literal. #}
{% macro quoted_name(name) %}{{ adapter.dispatch('quoted_name')(name) }}{% endmacro %}
{% macro default__quoted_name(name) %}"{{ name | replace('"', '""') }}"{% endmacro %}
{% macro spark__quoted_name(name) %}`{{ name | replace('`', '``') }}`{% endmacro %}

{% macro quoted_text(text) %}{{ adapter.dispatch('quoted_text')(text) }}{% endmacro %}
{% macro default__quoted_text(text) %}'{{ text | replace("'", "''") }}'{% endmacro %}
{% macro spark__quoted_text(text) %}'{{ text | replace('\\', '\\\\') | replace("'", "\\'") }}'{% endmacro %}

{# As 20240131-184600. #}
{% macro time_stamp_text(time) %}{{ adapter.dispatch('time_stamp_text')(time) }}{% endmacro %}
{% macro default__time_stamp_text(time) %}strftime({{ time }}, '%Y%m%d-%H%M%S'){% endmacro %}
{% macro spark__time_stamp_text(time) %}date_format({{ time }}, 'yyyyMMdd-HHmmss'){% endmacro %}

{# A row for each place in some lists of one length. `lists` gives each new column its list. #}
{% macro unnested(lists) %}{{ adapter.dispatch('unnested')(lists) }}{% endmacro %}
{% macro default__unnested(lists) -%}
    {% for name, list in lists.items() %}unnest({{ list }}) as {{ name }}{{ ', ' if not loop.last }}{% endfor %}
{%- endmacro %}
{% macro spark__unnested(lists) %}inline(arrays_zip({{ lists.values() | join(', ') }})) as ({{ lists | join(', ') }}){% endmacro %}

{% macro whole_division(number, divisor) %}{{ adapter.dispatch('whole_division')(number, divisor) }}{% endmacro %}
{% macro default__whole_division(number, divisor) %}({{ number }} // {{ divisor }}){% endmacro %}
{% macro spark__whole_division(number, divisor) %}({{ number }} div {{ divisor }}){% endmacro %}

{# In lower case, with one space around each word. Scripts without spaces get one around each character. #}
{% macro as_words(text) %}{{ adapter.dispatch('as_words')(text) }}{% endmacro %}
{% macro default__as_words(text) -%}
    regexp_replace(regexp_replace(concat(' ', lower({{ text }}), ' '), '(\p{Han})', ' \1 ', 'g'), '[^\pL\pN]+', ' ', 'g')
{%- endmacro %}
{% macro spark__as_words(text) -%}
    regexp_replace(regexp_replace(concat(' ', lower({{ text }}), ' '), r'(\p{IsHan})', ' $1 '), r'[^\pL\pN]+', ' ')
{%- endmacro %}

{# An aggregate: the texts, in that order, with a separator between them. #}
{% macro joined(text, separator, order) %}{{ adapter.dispatch('joined')(text, separator, order) }}{% endmacro %}
{% macro default__joined(text, separator, order) %}string_agg({{ text }}, '{{ separator }}' order by {{ order }}){% endmacro %}
{% macro spark__joined(text, separator, order) %}listagg({{ text }}, '{{ separator }}') within group (order by {{ order }}){% endmacro %}

{# A fingerprint that is the same on both engines, for samples and ids. See railhouse/spark/session.py. #}
{% macro draw(columns) %}{{ adapter.dispatch('draw')(columns) }}{% endmacro %}
{% macro default__draw(columns) %}{{ fingerprint(columns) }}{% endmacro %}
{% macro spark__draw(columns) %}duckdb_draw({{ columns }}){% endmacro %}

{# For a window with a frame, where Spark refuses `median`. #}
{% macro moving_median(value) %}{{ adapter.dispatch('moving_median')(value) }}{% endmacro %}
{% macro default__moving_median(value) %}median({{ value }}){% endmacro %}
{% macro spark__moving_median(value) %}percentile({{ value }}, 0.5){% endmacro %}
