{% set forces = ['y_left_kn', 'y_right_kn', 'q_left_kn', 'q_right_kn'] %}
{% set readings = safety_measures() + forces + channels() | map(attribute='column') | list %}

with parts as (
    select
        given_run_id,
        line_id,
        run_on,
        vehicle_id,
        direction,
        file_number,
        min(chainage_m) as from_m,
        max(chainage_m) as to_m,
        count(*) as row_count,
        min(row_number) as first_row,
        concat(sign(count({{ readings | join(')), sign(count(') }}))) as layout,
        -- Near 1 or -1 for rows in the order of travel, and near 0 for rows in no order.
        coalesce(covar_pop(row_number, chainage_m) / nullif(stddev_pop(row_number) * stddev_pop(chainage_m), 0), 0)
            as rise,
        max(landed_at_utc) as landed_at_utc,
        cast(max(landed_at_utc) as date) as landed_on
    from {{ ref('stg_vehicle_responses') }}
    group by given_run_id, line_id, run_on, vehicle_id, direction, file_number
),

headed as (
    select
        *,
        coalesce(direction, case when rise < -0.5 then 'down' else 'up' end) as heading
    from parts
),

-- Recorders that number each day's runs from 1 would otherwise lose all but the last. A run may pass midnight.
reused as (
    select
        parts.given_run_id,
        bool_or(
            parts.line_id != others.line_id
            or (parts.run_on != others.run_on and parts.from_m < others.to_m and others.from_m < parts.to_m)
            or abs({{ days_between('parts.run_on', 'others.run_on') }}) > 1
        ) as by_line_and_day,
        bool_or(parts.vehicle_id != others.vehicle_id and parts.run_on is not distinct from others.run_on)
            as by_vehicle,
        bool_or(
            (parts.direction != others.direction or parts.rise * others.rise < -0.9)
            and parts.heading != others.heading and parts.run_on is not distinct from others.run_on
        ) as by_heading
    from headed as parts
    inner join headed as others on parts.given_run_id = others.given_run_id
    group by parts.given_run_id
)

select
    parts.*,
    concat_ws(
        ' ',
        parts.given_run_id,
        case when reused.by_line_and_day then concat_ws(' ', parts.line_id, cast(parts.run_on as string)) end,
        case when reused.by_vehicle then parts.vehicle_id end,
        case when reused.by_heading then parts.heading end
    ) as run_id
from headed as parts
inner join reused on parts.given_run_id = reused.given_run_id
