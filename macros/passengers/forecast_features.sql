{# For each count, its sum over a circle's members at one hop (near_*) and at two (far_*). #}
{% macro circle_sums(theirs, counts) -%}
    {% for name, hops in [('near', 1), ('far', 2)] -%}
        {% for count in counts -%}
            cast(sum(case when circles.hops = {{ hops }} then {{ theirs }}.{{ count }} end) as bigint) as {{ name }}_{{ count }}
            {{- ',' if not loop.last }}
        {% endfor -%}
        {{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# Pulled towards one in ten, so that a single trip does not read as certainty. #}
{% macro hidden_share(rail_trips, hidden_trips) -%}
    (coalesce({{ hidden_trips }}, 0) + 0.3e0) / (coalesce({{ rail_trips }}, 0) + coalesce({{ hidden_trips }}, 0) + 3)
{%- endmacro %}


{# The sentences for a score's two main themes. `sentences` gives each theme's parts to concatenate. #}
{% macro reasons(scores, sentences, otherwise) -%}
    coalesce(nullif(concat_ws(
        ' '
        {%- for place in ['first', 'second'] %},
        case {{ scores }}.{{ place }}_theme
            {% for theme, parts in sentences.items() -%}
            when '{{ theme }}' then {{ parts | join(' || ') }}
            {% endfor -%}
        end
        {%- endfor %}
    ), ''), {{ otherwise | join(' || ') }})
{%- endmacro %}


{# Joins two relations on one passenger at one cut-off. #}
{% macro same(first, second, on_segment=false) -%}
    {{ same_key(first, second, ['cut_off_date', 'passenger_key'] + (['origin_city', 'destination_city'] if on_segment else [])) }}
{%- endmacro %}
