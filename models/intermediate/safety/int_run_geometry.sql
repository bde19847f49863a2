{{ config(materialized='view') }}

select
    surveys.run_id,
    surveys.surveyed_on,
    samples.chainage_m,
    samples.{{ geometry_measures() | join(', samples.') }}
from {{ ref('int_run_surveys') }} as surveys
inner join {{ ref('stg_track_geometry') }} as samples
    on surveys.line_id = samples.line_id and surveys.measured_on = samples.measured_on
        and surveys.block = cast(floor(samples.chainage_m / 100) as bigint)
