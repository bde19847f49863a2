select
    first_date,
    as_of_date,
    records_used,
    valid_tickets - records_used as records_waiting
from {{ ref('int_passenger_period') }}
