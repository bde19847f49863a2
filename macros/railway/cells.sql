{# The rows of a relation, once for each cell of assessment_m that their stretch of line touches. #}
{% macro over_cells(relation) -%}
    {%- set first = 'cast(floor(least(stretches.from_m, stretches.to_m) / settings.assessment_m) as bigint)' -%}
    {%- set last = 'cast(ceil(greatest(stretches.from_m, stretches.to_m) / settings.assessment_m) as bigint) - 1' -%}
    (
        select stretches.*, {{ each_number(first, 'greatest(' ~ first ~ ', ' ~ last ~ ')') }} as cell
        from {{ relation }} as stretches
        cross join {{ ref('stg_settings') }} as settings
    )
{%- endmacro %}


{# An aggregate: the status that comes first in the list. #}
{% macro worst_of(status, worst_first) -%}
    case {% for each in worst_first %}when bool_or({{ status }} = '{{ each }}') then '{{ each }}' {% endfor %}end
{%- endmacro %}
