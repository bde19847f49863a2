with ticket_days as (
    select
        cast(departed_at as date) as departed_date,
        count(*) filter (where is_valid) as valid_tickets,
        bool_or(is_valid and departed_at_utc <= landed_at_utc) as is_observed,
        min(departed_at_utc) filter (where is_valid) as first_valid_at_utc,
        max(departed_at_utc) filter (where is_valid) as last_valid_at_utc,
        max(departed_at_utc) as last_ticket_at_utc
    from {{ with_local_times(ref('stg_tickets'), ['departed_at_utc']) }} as tickets
    group by departed_date
),

dated as (
    select
        ticket_days.*,
        coalesce(
            settings.as_of, max(case when ticket_days.is_observed then ticket_days.departed_date end) over ()
        ) as as_of_date
    from ticket_days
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
