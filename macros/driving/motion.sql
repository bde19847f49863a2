{# Each run is resampled at this many equal steps, whatever the section's length. #}
{% macro profile_points() %}{{ return(120) }}{% endmacro %}

{% macro standing_mps() %}0.3e0{% endmacro %}


{# The speed, and the time, at a share of a span's length, if acceleration is steady between its two events. #}
{% macro speed_within(share) -%}
    sqrt(greatest(0, pow(speed_mps, 2) + ({{ share }}) * (pow(next_speed_mps, 2) - pow(speed_mps, 2))))
{%- endmacro %}

{% macro second_within(share) -%}
    (moves_second + (next_second - moves_second) * ({{ share }}) * coalesce(
        (speed_mps + next_speed_mps) / nullif(speed_mps + {{ speed_within(share) }}, 0), 1
    ))
{%- endmacro %}


{# Numbers each run of equal values, as the column `streak`. #}
{% macro streaks(relation, partition, value) -%}
    (
        select
            *,
            point - row_number() over (partition by {{ partition }}, {{ value }} order by point) as streak
        from {{ relation }}
    )
{%- endmacro %}


{# As the paper writes them: A(42,44)-Cr(44,52)-B(52,54), in km. An aggregate over phase_stretches. #}
{% macro phase_string() -%}
    {{ joined(
        "concat(case phase when 'accelerating' then 'A' when 'cruising' then 'Cr' when 'coasting' then 'Co' else 'B' end, '(', "
        ~ kilometres('from_m') ~ ", ',', " ~ kilometres('to_m') ~ ", ')')", '-', 'phase_number'
    ) }}
{%- endmacro %}


{% macro kilometres(metres) -%}
    {{ number_text('round((' ~ metres ~ ') / 1000, 2)') }}
{%- endmacro %}


{# The chainage at which a section's profile has that point. #}
{% macro chainage_at(section, point) -%}
    ({{ section }}.from_m + ({{ section }}.to_m - {{ section }}.from_m) * ({{ point }}) / {{ profile_points() }}e0)
{%- endmacro %}


{# A row for each stretch of one phase, from a row for each `owner`, section_id and point. #}
{% macro phase_stretches(relation, owner) -%}
    select
        stretches.{{ owner }},
        row_number() over (partition by stretches.{{ owner }} order by stretches.first_point) as phase_number,
        stretches.phase,
        {{ chainage_at('sections', 'stretches.first_point - 1') }} as from_m,
        {{ chainage_at('sections', 'stretches.last_point') }} as to_m,
        stretches.seconds
    from (
        select
            {{ owner }}, section_id, phase, min(point) as first_point, max(point) as last_point,
            {{ steady('sum(step_seconds)') }} as seconds
        from {{ streaks(relation, owner, 'phase') }} as numbered
        group by {{ owner }}, section_id, phase, streak
    ) as stretches
    inner join {{ ref('int_line_sections') }} as sections on stretches.section_id = sections.section_id
{%- endmacro %}


{# A single step between two of one phase belongs to them. It needs a window named `along`. #}
{% macro settled_phase(phase) -%}
    case when lag({{ phase }}) over along = lead({{ phase }}) over along then lag({{ phase }}) over along else {{ phase }} end
{%- endmacro %}


{% macro running_percentiles() -%}
    {%- for percent in [10, 50, 90] %}
    percentile_cont({{ percent / 100 }}) within group (order by running_seconds) as running_seconds_p{{ percent }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# A train that crawls over a section's end is stopping just beyond it. One that "stands" at speed only stopped recording. #}
{% macro stop_or_pass(speed, stands) -%}
    case when {{ speed }} < runs.top_speed_mps * case when {{ stands }} then 0.8 else 1 / 3 end then 'stop' else 'pass' end
{%- endmacro %}
