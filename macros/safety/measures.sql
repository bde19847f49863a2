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
   mean, which is null where there is neither. The mean would hide a wheel that lifts, so that is marked apart. #}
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
                greatest(
                    estimates.chainage_m - lag(estimates.chainage_m) over along,
                    (lead(estimates.chainage_m) over along) - estimates.chainage_m
                ) > greatest({{ width_mm.value / 1000 }}, 4.5 * runs.step_m) as borders_gap,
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
            inner join {{ runs }} as runs on estimates.history_hash = runs.history_hash
            window along as (
                partition by estimates.history_hash order by cast(round(1000 * estimates.chainage_m) as bigint)
            ),
            sliding as (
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
            measured,
            estimate,
            measured is not null as is_measured,
            mean is null or coalesce(borders_gap, false) as borders_gap,
            measured is null and doubt is not null as is_doubted,
            -- A wheel cannot lose more than all its load, whatever an estimate says.
            case when measure like 'unloading%' and coalesce(measured, estimate) >= 1 then coalesce(measured, 1) end as lift
        from (
            select history_hash, run_id, chainage_m, doubt, borders_gap, {{ each_measure(['measured', 'estimate', 'mean', 'margin']) }}
            from averaged
        ) as by_measure
    )
{%- endmacro %}
