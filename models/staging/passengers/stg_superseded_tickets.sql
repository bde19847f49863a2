{{ config(materialized='table') }}

-- Few tickets have a second version. Finding them by hash first spares sorting all the others.
with repeated as (
    select {{ hash_of('ticket_id') }} as ticket_hash
    from {{ source('landing', 'tickets') }}
    group by ticket_hash
    having count(*) > 1
),

versions as (
    select
        tickets.file_number,
        tickets.row_number,
        row_number() over (
            partition by tickets.ticket_id
            order by tickets.updated_at desc nulls last, tickets.file_number desc, tickets.row_number desc
        ) as recency
    from {{ source('landing', 'tickets') }} as tickets
    inner join repeated on {{ hash_of('tickets.ticket_id') }} = repeated.ticket_hash
)

select
    file_number,
    row_number
from versions
where recency > 1
