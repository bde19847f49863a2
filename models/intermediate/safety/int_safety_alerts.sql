{{ incremental_by('int_run_histories') }}

with exceedances as (
    select
        samples.*,
        limits.limit_value,
        settings.alert_gap_m
    from {{ smoothed_samples(not_yet_built(ref('int_run_histories'))) }} as samples
    inner join {{ ref('int_limits') }} as limits on samples.measure = limits.measure and limits.is_in_force
    cross join {{ ref('stg_settings') }} as settings
    where samples.severity > limits.limit_value or samples.lift is not null
)

select
    history_hash,
    run_id,
    measure,
    min(chainage_m) as from_m,
    max(chainage_m) as to_m,
    greatest(max(severity), max(lift)) as peak,
    max(limit_value) as limit_value,
    bool_or(is_measured) as is_measured,
    count(lift) > 0 as has_wheel_lift,
    bool_or(is_doubted) as is_out_of_range
from {{ islands('exceedances', 'history_hash, measure', 'chainage_m', 'chainage_m', 'alert_gap_m') }} as grouped
group by history_hash, run_id, measure, island
