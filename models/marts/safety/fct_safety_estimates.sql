with by_measure as (
    select
        run_id,
        chainage_m,
        doubt,
        uses_geometry,
        {{ each_measure(['measured', 'estimate', 'margin']) }}
    from {{ ref('safety_estimates') }}
)

select
    by_measure.run_id,
    by_measure.chainage_m,
    by_measure.measure,
    by_measure.measured,
    by_measure.estimate,
    by_measure.estimate - by_measure.margin as lower_bound,
    by_measure.estimate + by_measure.margin as upper_bound,
    by_measure.doubt is not null as is_out_of_range,
    by_measure.doubt as out_of_range_reason,
    by_measure.uses_geometry,
    served.model_id
from by_measure
cross join {{ ref('safety_model') }} as served
where by_measure.measured is not null or by_measure.estimate is not null
