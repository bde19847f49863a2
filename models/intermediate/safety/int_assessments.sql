{{ incremental_by('int_run_histories') }}

select
    samples.history_hash,
    samples.run_id,
    samples.measure,
    cast(floor(samples.chainage_m / settings.assessment_m) * settings.assessment_m as double) as from_m,
    count(samples.mean) as samples,
    count(*) filter (where samples.is_measured) as measured_samples,
    count(*) filter (where samples.is_doubted) as doubted_samples,
    bool_or(samples.borders_gap) as has_gap,
    count(samples.measured) >= 40 and min(samples.measured) = max(samples.measured)
    and min(samples.estimate) < max(samples.estimate) as is_stuck,
    percentile_cont(0.0015) within group (order by samples.mean) as low_percentile,
    percentile_cont(0.5) within group (order by samples.mean) as median_value,
    percentile_cont(0.9985) within group (order by samples.mean) as high_percentile,
    greatest(max(samples.severity), max(samples.lift)) as peak,
    max(samples.severity + samples.margin) as peak_upper_bound,
    count(samples.lift) > 0 as has_wheel_lift
from {{ smoothed_samples(not_yet_built(ref('int_run_histories'))) }} as samples
cross join {{ ref('stg_settings') }} as settings
group by samples.history_hash, samples.run_id, samples.measure, from_m
having count(samples.mean) > 0
