with doubts as (
    select
        run_id,
        doubt,
        count(*) as samples,
        count(*) filter (where uses_geometry) as with_geometry
    from {{ ref('safety_estimates') }}
    group by run_id, doubt
),

totals as (
    select
        run_id,
        coalesce(sum(samples) filter (where doubt is not null), 0) as doubted,
        sum(with_geometry) as with_geometry
    from doubts
    group by run_id
),

reasons as (
    {{ most_common('doubts', 'run_id', 'doubt', 'samples') }}
),

assessed as (
    select distinct
        run_id,
        measure
    from {{ ref('int_assessments') }}
),

judged as (
    select
        run_id,
        {{ joined('measure', ', ', 'measure') }} as measures
    from assessed
    group by run_id
),

sections as (
    select
        run_id,
        max(peak / limit_value) as worst_share_of_limit,
        sum(samples) as judged,
        {% for status in ['over_limit', 'unknown', 'near_limit'] %}
            bool_or(status = '{{ status }}') as has_{{ status }},
        {% endfor %}
        count(distinct measure) as measures
    from {{ ref('fct_safety_sections') }}
    group by run_id
)

select
    runs.run_id,
    runs.line_id,
    runs.run_on,
    runs.vehicle_id,
    runs.direction,
    runs.from_m,
    runs.to_m,
    runs.speed_mps,
    runs.step_m,
    runs.samples,
    runs.measured_samples,
    cast(runs.row_count - runs.samples as bigint) as repeated_samples,
    case
        when sections.has_over_limit then 'over_limit'
        when sections.run_id is null or sections.has_unknown or sections.judged < runs.samples * sections.measures
            then 'unknown'
        when sections.has_near_limit then 'near_limit'
        else 'within_limit'
    end as status,
    judged.measures as judged_measures,
    sections.worst_share_of_limit,
    {{ ratio('totals.doubted', 'runs.samples') }} as out_of_range_share,
    reasons.doubt as out_of_range_reason,
    {{ ratio('totals.with_geometry', 'runs.samples') }} as geometry_share,
    served.model_id
from {{ ref('int_runs') }} as runs
inner join totals on runs.run_id = totals.run_id
left join reasons on runs.run_id = reasons.run_id
left join judged on runs.run_id = judged.run_id
left join sections on runs.run_id = sections.run_id
cross join {{ ref('safety_model') }} as served
