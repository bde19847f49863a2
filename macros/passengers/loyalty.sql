{# The columns `name`, `name_low` and `name_high`: the share of trips by rail, from 0 to 100. #}
{% macro loyalty_columns(rail_trips, hidden_trips, name) -%}
    {%- set trips = '(' ~ rail_trips ~ ' + ' ~ hidden_trips ~ ')' -%}
    {{ ratio('100 * ' ~ rail_trips, trips) }} as {{ name }},
    100 * {{ wilson_bound(rail_trips, trips, -1) }} as {{ name }}_low,
    100 * {{ wilson_bound(rail_trips, trips, 1) }} as {{ name }}_high
{%- endmacro %}


{% macro competition_columns(rail_trips, hidden_trips) -%}
    {%- set trips = '(' ~ rail_trips ~ ' + ' ~ hidden_trips ~ ')' -%}
    {{ ratio(hidden_trips, trips) }} as competition_intensity,
    {{ wilson_bound(hidden_trips, trips, -1) }} as competition_intensity_low,
    {{ wilson_bound(hidden_trips, trips, 1) }} as competition_intensity_high
{%- endmacro %}


{# Overall loyalty stands in where a segment has no distance. Needs stg_settings joined as `settings`. #}
{% macro loyalty_index(segment, distance, overall) -%}
    least(
        100,
        settings.segment_weight * {{ segment }}
        + settings.distance_weight * coalesce({{ distance }}, {{ overall }})
        + settings.overall_weight * {{ overall }}
    )
{%- endmacro %}


{# The allowance keeps an index that is exactly on a boundary, but for rounding, in the lower group. #}
{% macro loyalty_group(index) -%}
    case
        when {{ index }} <= settings.low_loyalty_up_to + 1e-9 then 'low'
        when {{ index }} <= settings.moderate_loyalty_up_to + 1e-9 then 'moderate'
        when {{ index }} <= settings.high_loyalty_up_to + 1e-9 then 'high'
        else 'very_high'
    end
{%- endmacro %}


{% macro group_number(index) -%}
    case {{ loyalty_group(index) }} when 'low' then 0 when 'moderate' then 1 when 'high' then 2 else 3 end
{%- endmacro %}


{# The index from rows of segment counts that also have band_number, for the chain that `chain` identifies. #}
{% macro index_from_counts(rail, hidden, chain) -%}
    {%- set band = ' over (partition by ' ~ chain ~ ', band_number)' -%}
    {%- set whole = ' over (partition by ' ~ chain ~ ')' -%}
    {%- set trips = rail ~ ' + ' ~ hidden -%}
    case when {{ trips }} > 0 then {{ loyalty_index(
        ratio('100 * ' ~ rail, trips),
        'case when band_number is not null then '
            ~ ratio('100 * sum(' ~ rail ~ ')' ~ band, 'sum(' ~ trips ~ ')' ~ band) ~ ' end',
        ratio('100 * sum(' ~ rail ~ ')' ~ whole, 'sum(' ~ trips ~ ')' ~ whole)
    ) }} end
{%- endmacro %}
