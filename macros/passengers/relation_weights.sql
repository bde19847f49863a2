{# A ticket's weight in a relation is its value times its recency. #}

{% macro ticket_value(tickets) -%}
    coalesce({{ ratio(tickets ~ '.fare', tickets ~ '.distance_km') }}, 1)
{%- endmacro %}


{# From 0 at the period's first departure to 1 at its last. Where they are the same, nothing is old. #}
{% macro recency(time, period) -%}
    coalesce({{ ratio(
        seconds_between(period ~ '.first_valid_at_utc', time),
        seconds_between(period ~ '.first_valid_at_utc', period ~ '.last_valid_at_utc')
    ) }}, 1)
{%- endmacro %}
