{% set site_m = 250 %}

-- A machine works a stretch, so a section's need depends on its neighbours.
with surrounded as (
    select
        *,
        {% for axis in ['z', 'y'] %}
            now_{{ axis }} - lately_{{ axis }} as rise_{{ axis }},
            {% for reach in [1, 3, 6] %}
                {{ steady('avg(now_' ~ axis ~ ') over within_' ~ reach) }} as mean_{{ reach }}_{{ axis }},
                max(now_{{ axis }}) over within_{{ reach }} as worst_{{ reach }}_{{ axis }},
            {% endfor %}
            {{ steady('avg(trend_' ~ axis ~ ') over within_1') }} as trend_1_{{ axis }},
            {{ steady('avg(trend_' ~ axis ~ ') over within_3') }} as trend_3_{{ axis }},
            {{ steady('avg(now_' ~ axis ~ ' - before_work_' ~ axis ~ ') over within_1') }} as regained_{{ axis }},
        {% endfor %}
        count(*) over within_3 as neighbours
    from {{ ref('int_section_states') }}
    window
        within_1 as ({{ neighbours(1) }}),
        within_3 as ({{ neighbours(3) }}),
        within_6 as ({{ neighbours(6) }})
),

hot_spots as (
    select
        *,
        {% for axis in ['z', 'y'] %}
            max(mean_1_{{ axis }} + 2 * trend_1_{{ axis }}) over nearby as hot_spot_{{ axis }},
        {% endfor %}
        cast(
            floor(
                section * (select settings.section_m from {{ ref('stg_settings') }} as settings) / {{ site_m }}
            ) as integer
        )
            as site
    from surrounded
    window nearby as ({{ neighbours(3) }})
),

work_types as (
    select distinct work_type from {{ ref('int_section_works') }}
)

select
    {{ draw('states.line_id, states.direction, states.section, states.cut_off_date,
        work_types.work_type, settings.seed') }} as example_id,
    {{ draw('states.line_id, states.direction, states.site, settings.seed') }} as unit,
    cut_offs.role,
    work_types.work_type,
    states.*,
    case
        when cut_offs.role != 'scoring' then cast(exists (
                select 1 from {{ ref('int_section_works') }} as works
                where {{ same_section('works', 'states') }} and works.work_type = work_types.work_type
                    and {{ days_between('states.cut_off_date', 'works.worked_on') }}
                    between 1 and settings.need_horizon_days
            ) as integer)
    end as label
from hot_spots as states
inner join {{ ref('int_need_cut_offs') }} as cut_offs on states.cut_off_date = cut_offs.cut_off_date
cross join work_types
cross join {{ ref('stg_settings') }} as settings
