with actions as (
    select * from {{ ref('int_line_actions') }}
    union all
    select * from {{ ref('int_vehicle_actions') }}
    union all
    select * from {{ ref('int_service_actions') }}
),

named as (
    select
        *,
        split_part(source_table, '.', 1) as domain_name,
        coalesce(
            subject,
            vehicle_id,
            concat(
                line_id,
                case when direction = 'both' then ', ' else concat(' ', direction, ', ') end,
                cast(floor(from_m) as bigint), ' to ', cast(ceil(to_m) as bigint), ' m'
            )
        ) as named_subject
    from actions
)

select
    cast(row_number() over (
        order by named.urgency asc, named.kind asc, named.weight desc, named.named_subject asc, named.task asc
    ) as integer) as priority,
    case named.urgency when 1 then 'today' when 2 then 'this week' else 'to plan' end as urgency,
    named.domain_name as domain,
    named.named_subject as subject,
    named.task as action,
    named.evidence,
    named.vehicle_id,
    named.line_id,
    nullif(named.direction, 'both') as direction,
    named.from_m,
    named.to_m,
    periods.as_of_date,
    named.source_table
from named
left join {{ ref('int_periods') }} as periods on named.domain_name = periods.domain_name
