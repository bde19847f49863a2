with parts as (
    select
        given_run_id,
        line_id,
        run_on,
        file_number,
        max(vehicle_id) as vehicle_id,
        max(direction) as direction,
        min(chainage_m) as from_m,
        max(chainage_m) as to_m,
        count(*) as row_count,
        min(row_number) as first_row,
        -- Near 1 or -1 for rows in the order of travel, and near 0 for rows in no order.
        coalesce(covar_pop(row_number, chainage_m) / nullif(stddev_pop(row_number) * stddev_pop(chainage_m), 0), 0)
            as rise,
        max(landed_at_utc) as landed_at_utc,
        cast(max(landed_at_utc) as date) as landed_on
    from {{ ref('stg_vehicle_responses') }}
    group by given_run_id, line_id, run_on, file_number
),

-- Recorders that number each day's runs from 1 would otherwise lose all but the last. A run may pass midnight.
reused as (
    select distinct parts.given_run_id
    from parts
    inner join parts as others on parts.given_run_id = others.given_run_id
    where parts.line_id != others.line_id
        or (parts.run_on != others.run_on and parts.from_m < others.to_m and others.from_m < parts.to_m)
        or abs({{ days_between('parts.run_on', 'others.run_on') }}) > 1
)

select
    parts.*,
    case
        when reused.given_run_id is null then parts.given_run_id
        else concat_ws(' ', parts.given_run_id, parts.line_id, cast(parts.run_on as string))
    end as run_id
from parts
left join reused on parts.given_run_id = reused.given_run_id
