with by_measure as (
    select
        run_id,
        chainage_m,
        peak_doubt,
        peak_uses_geometry,
        {{ each_measure(['peak', 'peak_bound']) }}
    from {{ ref('safety_estimates') }}
    where coalesce(peak_{{ safety_measures() | join(', peak_') }}) is not null
)

select
    by_measure.run_id,
    by_measure.chainage_m,
    by_measure.measure,
    settings.horizon_m,
    by_measure.peak as peak_forecast,
    by_measure.peak_bound as upper_bound,
    by_measure.peak_doubt is not null as is_out_of_range,
    by_measure.peak_doubt as out_of_range_reason,
    by_measure.peak_uses_geometry as uses_geometry,
    served.model_id
from by_measure
cross join {{ ref('safety_model') }} as served
cross join {{ ref('stg_settings') }} as settings
where by_measure.peak is not null
