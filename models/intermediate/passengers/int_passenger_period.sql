with dated as (
    select
        ticket_days.*,
        coalesce(
            settings.as_of, max(case when ticket_days.is_observed then ticket_days.departed_date end) over ()
        ) as as_of_date
    from {{ ref('int_ticket_days') }} as ticket_days
    cross join {{ ref('stg_settings') }} as settings
)

select
    as_of_date,
    min(case when departed_date <= as_of_date and valid_tickets > 0 then departed_date end) as first_date,
    min(case when departed_date <= as_of_date then first_valid_at_utc end) as first_valid_at_utc,
    max(case when departed_date <= as_of_date then last_valid_at_utc end) as last_valid_at_utc,
    max(case when departed_date <= as_of_date then last_ticket_at_utc end) as last_ticket_at_utc,
    cast(sum(case when departed_date <= as_of_date then valid_tickets else 0 end) as bigint) as records_used,
    cast(sum(valid_tickets) as bigint) as valid_tickets
from dated
group by as_of_date
