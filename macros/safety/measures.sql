{% macro safety_measures() %}
    {{ return(['yq_left', 'yq_right', 'unloading_left', 'unloading_right', 'lateral_force_kn']) }}
{% endmacro %}


{% macro geometry_measures() %}
    {{ return(['level_mm', 'alignment_mm', 'cross_level_mm', 'gauge_mm', 'curvature_per_km', 'cant_mm']) }}
{% endmacro %}


{# The acc_* channels that have landed, each with its name as a literal and its column. #}
{% macro channels() %}
    {% set catalogue, found = ref('stg_channels'), [] %}
    {% if execute and load_relation(catalogue) %}
        {% for row in run_query('select * from ' ~ catalogue ~ ' order by channel').rows %}
            {% do found.append({'name': quoted_text(row.channel), 'key': row.signal_key, 'column': 'number_' ~ row.signal_key}) %}
        {% endfor %}
    {% endif %}
    {{ return(found) }}
{% endmacro %}


{# A row for each measure, from columns named <part>_<measure>. #}
{% macro each_measure(parts) -%}
    {%- set lists = {'measure': []} -%}
    {%- for measure in safety_measures() -%}
        {%- do lists.measure.append(quoted_text(measure)) -%}
        {%- for part in parts -%}{%- do lists.setdefault(part, []).append(part ~ '_' ~ measure) -%}{%- endfor -%}
    {%- endfor -%}
    {{ stacked(lists) }}
{%- endmacro %}


{# What is held against a limit. Extra load on a wheel is no risk, but a lateral force is, either way. #}
{% macro severity(measure, value) -%}
    case when {{ measure }} like 'unloading%' then {{ value }} else abs({{ value }}) end
{%- endmacro %}


{# The samples of some runs, by measure, as they are judged: the measured value, or else the estimate, as a sliding
   mean. The mean would hide a wheel that lifts, so that is marked apart. #}
{% macro smoothed_samples(runs) -%}
    {%- set width_mm = namespace(value=2000) -%}
    {%- set settings = ref('stg_settings') -%}
    {%- if execute and load_relation(settings) -%}
        {%- set width_mm.value = (1000 * run_query('select sliding_mean_m from ' ~ settings).rows[0][0]) | round | int -%}
    {%- endif -%}
    (
        with averaged as (
            select
                estimates.history_hash,
                estimates.run_id,
                estimates.chainage_m,
                estimates.doubt,
                {%- for measure in safety_measures() %}
                estimates.measured_{{ measure }},
                estimates.estimate_{{ measure }},
                case
                    when estimates.measured_{{ measure }} is not null then avg(estimates.measured_{{ measure }}) over sliding
                    else avg(estimates.estimate_{{ measure }}) over sliding
                end as mean_{{ measure }},
                avg(estimates.margin_{{ measure }}) over sliding as margin_{{ measure }}{{ ',' if not loop.last }}
                {%- endfor %}
            from {{ ref('safety_estimates') }} as estimates
            semi join {{ runs }} as runs on estimates.history_hash = runs.history_hash
            window sliding as (
                partition by estimates.history_hash order by cast(round(1000 * estimates.chainage_m) as bigint)
                range between {{ width_mm.value // 2 }} preceding and {{ (width_mm.value - 1) // 2 }} following
            )
        )

        select
            history_hash,
            run_id,
            chainage_m,
            measure,
            {{ steady('mean') }} as mean,
            {{ steady(severity('measure', 'mean')) }} as severity,
            case when measured is null then {{ steady('margin') }} else 0 end as margin,
            measured is not null as is_measured,
            measured is null and doubt is not null as is_doubted,
            case when measure like 'unloading%' and coalesce(measured, estimate) >= 1 then coalesce(measured, estimate) end as lift
        from (
            select history_hash, run_id, chainage_m, doubt, {{ each_measure(['measured', 'estimate', 'mean', 'margin']) }}
            from averaged
        ) as by_measure
        where mean is not null
    )
{%- endmacro %}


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
