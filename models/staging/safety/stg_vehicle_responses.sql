select
    run_id as given_run_id,
    line_id,
    chainage_m,
    run_on,
    vehicle_id,
    direction,
    abs(speed_mps) as speed_mps,
    {{ safety_measures() | join(', ') }},
    y_left_kn,
    y_right_kn,
    q_left_kn,
    q_right_kn,
    static_load_kn,
    {% for channel in channels() %}
        case when not isnan({{ channel.column }}) then {{ channel.column }} end as {{ channel.column }},
    {% endfor %}
    file_number,
    row_number,
    landed_at as landed_at_utc
from {{ source('landing', 'vehicle_responses') }}
