select
    assessed.run_id,
    assessed.measure,
    assessed.from_m,
    assessed.from_m + settings.assessment_m as to_m,
    runs.line_id,
    runs.run_on,
    runs.vehicle_id,
    case
        when assessed.peak > limits.limit_value or assessed.has_wheel_lift then 'over_limit'
        when assessed.doubted_samples > 0 or assessed.has_gap or assessed.is_stuck then 'unknown'
        when assessed.peak_upper_bound > limits.limit_value then 'near_limit'
        else 'within_limit'
    end as status,
    assessed.low_percentile,
    assessed.median_value,
    assessed.high_percentile,
    assessed.peak,
    limits.limit_value,
    greatest(
        {{ severity('assessed.measure', 'assessed.low_percentile') }},
        {{ severity('assessed.measure', 'assessed.high_percentile') }}
    ) / limits.limit_value as share_of_limit,
    assessed.samples,
    assessed.measured_samples,
    assessed.doubted_samples as out_of_range_samples,
    served.model_id
from {{ ref('int_assessments') }} as assessed
inner join {{ ref('int_runs') }} as runs on assessed.run_id = runs.run_id
inner join {{ ref('int_limits') }} as limits on assessed.measure = limits.measure and limits.is_in_force
cross join {{ ref('stg_settings') }} as settings
cross join {{ ref('safety_model') }} as served
