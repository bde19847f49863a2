select
    alerts.run_id,
    alerts.measure,
    alerts.from_m,
    alerts.to_m,
    alerts.peak,
    alerts.limit_value,
    alerts.is_measured,
    alerts.has_wheel_lift,
    alerts.is_out_of_range,
    runs.line_id,
    runs.run_on,
    runs.vehicle_id,
    served.model_id
from {{ ref('int_safety_alerts') }} as alerts
inner join {{ ref('int_runs') }} as runs on alerts.run_id = runs.run_id
cross join {{ ref('safety_model') }} as served
