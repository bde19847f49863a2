with runs as (
    select
        min(run_on) as first_date,
        cast(coalesce(sum(samples), 0) as bigint) as samples,
        count(*) filter (where status = 'over_limit') as over_limit,
        count(*) filter (where out_of_range_share > 0.5) as out_of_range,
        min(out_of_range_reason) filter (where out_of_range_share > 0.5) as reason,
        count(*) filter (where model_id is not null and geometry_share < 0.5) as without_geometry,
        count(*) filter (where repeated_samples > 0) as repeating
    from {{ ref('fct_safety_runs') }}
),

landed as (
    select
        sum(parts.row_count) as row_count,
        cast(coalesce(sum(parts.row_count) filter (where used.run_id is null), 0) as bigint) as waiting,
        count(distinct parts.given_run_id) filter (where parts.given_run_id != parts.run_id) as reused
    from {{ ref('int_run_parts') }} as parts
    left join {{ ref('int_runs') }} as used on parts.run_id = used.run_id
)

select
    runs.first_date,
    period.as_of_date,
    runs.samples as records_used,
    landed.waiting as records_waiting,
    concat_ws(
        ' ',
        'Runs over a limit: ' || nullif(runs.over_limit, 0) || ', in safety.fct_safety_runs.',
        'Runs mostly outside what the model knows: ' || nullif(runs.out_of_range, 0)
        || ' (for one, ' || runs.reason || ').',
        'Runs estimated mostly without geometry: ' || nullif(runs.without_geometry, 0) || '.',
        'Runs with rows merged at one chainage, or sent again: ' || nullif(runs.repeating, 0) || '.',
        'Run ids used for several runs, and so told apart: ' || nullif(landed.reused, 0) || '.',
        'Results are advisory, and no substitute for certified measurement.'
    ) as remarks
from {{ ref('int_safety_period') }} as period
cross join runs
cross join landed
where landed.row_count > 0
