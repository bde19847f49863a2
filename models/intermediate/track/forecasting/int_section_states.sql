{% set longest_days, standard_days = 240, 90 %}
{% set age = days_between('days.measured_on', 'worked.cut_off_date') %}

-- Levels count from the network's first median, so that a model outlives a change in the correction's standard.
with standard as (
    select
        median(days.level_z) as level_z,
        median(days.level_y) as level_y
    from {{ ref('section_days') }} as days
    inner join {{ ref('int_need_plan') }} as plan
        on {{ days_between('plan.first_date', 'days.measured_on') }} < {{ standard_days }}
),

cut_offs as (
    select distinct cut_off_date from {{ ref('int_need_cut_offs') }}
),

worked as (
    select
        sections.line_id,
        sections.direction,
        sections.section,
        cut_offs.cut_off_date,
        max(works.worked_on) as worked_on
    from {{ ref('int_sections') }} as sections
    cross join cut_offs
    left join {{ ref('int_section_works') }} as works
        on {{ same_section('sections', 'works') }} and cut_offs.cut_off_date >= works.worked_on
    group by sections.line_id, sections.direction, sections.section, cut_offs.cut_off_date
),

readings as (
    select
        worked.*,
        {{ age }} as age_days,
        coalesce(days.measured_on > worked.worked_on, true) as is_since_work,
        {{ days_between('days.measured_on', 'worked.worked_on') }} between 1 and 30 as is_before_work,
        days.level_z - standard.level_z as z,
        days.level_y - standard.level_y as y
    from worked
    inner join {{ ref('section_days') }} as days
        on {{ same_section('worked', 'days') }} and worked.cut_off_date >= days.measured_on
    cross join standard
    where {{ age }} < {{ longest_days }} or {{ days_between('days.measured_on', 'worked.worked_on') }} between 1 and 30
),

states as (
    select
        line_id,
        direction,
        section,
        cut_off_date,
        {{ days_between('min(worked_on)', 'cut_off_date') }} as days_since_work,
        {% for axis in ['z', 'y'] %}
            {% set since = '(case when is_since_work then ' ~ axis ~ ' end)' %}
            {% set age_since = '(age_days + 0 * ' ~ since ~ ')' %}
            {{ faded_mean(since, 'age_days', 6) }} as now_{{ axis }},
            {{ faded_mean(since, 'age_days', 30) }} as lately_{{ axis }},
            -- Each month. A short or sparse series is held towards no trend.
            {% set span = '(var_pop(' ~ age_since ~ ') + 4000 / nullif(count(' ~ since ~ '), 0))' %}
            {{ steady('-30 * covar_pop(' ~ since ~ ', age_days) / ' ~ span) }} as trend_{{ axis }},
            median({{ axis }}) filter (where is_before_work) as before_work_{{ axis }},
        {% endfor %}
        min(age_days) filter (where is_since_work) as days_since_pass
    from readings
    group by line_id, direction, section, cut_off_date
)

select states.*
from states
inner join {{ ref('stg_settings') }} as settings on states.days_since_pass < settings.unmeasured_days
